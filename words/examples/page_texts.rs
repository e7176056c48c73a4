//! Prints the browser board's texts, for the build of the static site.

fn main() {
    print!("{}", damka_words::page_texts());
}
