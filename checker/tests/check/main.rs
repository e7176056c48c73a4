//! Certificates and tables, sound and forged. The writers use Damka's rules, not the checker's.

mod command;
mod damaged;
mod forged;
mod sound;
mod table_writer;
mod tables;
mod writer;
