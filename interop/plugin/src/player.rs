//! The one player behind both interfaces, kept in step with the settings.
//!
//! CheckerBoard unloads a library with no exit call, and on Windows a library cannot wait for its
//! threads while it is being unloaded. So the player has helper threads only during a search, and
//! just its memory is left to free at the unload.

use std::sync::Mutex;

use damka_api::{NamedOption, Settings};
use damka_player::Player;
use damka_words::{Error, Result};

use crate::guard::{locked, locked_if_free};
use crate::state::{state, state_if_free};

/// The options that the system may refuse.
const RESOURCES: [&str; 2] = ["hash", "threads"];

/// Made at the first search, or when the host first sets the threads or the hash size. A search
/// holds the lock.
static PLAYER: Mutex<Option<Player>> = Mutex::new(None);

/// Runs `work` on the player, which first gets the latest settings and its threads. `on_refusal`
/// hears of the settings that it refuses now.
pub(crate) fn with_player<T>(
    mut on_refusal: impl FnMut(Error),
    work: impl FnOnce(&mut Player) -> T,
) -> Result<T> {
    let mut slot = locked(&PLAYER);
    offer_waiting(&mut slot, &mut on_refusal);
    let settings = state().settings.clone();
    let player = idle_player(&mut slot, &settings)?;
    set_threads(player, settings.options.threads).unwrap_or_else(on_refusal);
    let outcome = work(player);
    set_threads(player, 1)?;
    Ok(outcome)
}

/// Sets an option for the next search. A resource is first offered to the player: now, or if it is
/// searching, before its next search. The settings show it only once the player has accepted it.
pub(crate) fn set_option(option: &'static NamedOption, value: &str) -> Result<()> {
    if !RESOURCES.contains(&option.name) {
        option.set(&mut state().settings, value)?;
        return prepare_certificate();
    }
    let Some(mut slot) = locked_if_free(&PLAYER) else {
        option.set(&mut Settings::default(), value)?;
        state().waiting.push((option, value.to_owned()));
        return Ok(());
    };
    // The host has had its reply to the earlier ones.
    offer_waiting(&mut slot, drop);
    offer(&mut slot, option, value)
}

/// The hosts have no call that is sure to come off the clock, so this follows each change of an
/// option. Only the first takes long.
fn prepare_certificate() -> Result<()> {
    let settings = state().settings.clone();
    if settings.options.certificate.is_some()
        && let Some(mut slot) = locked_if_free(&PLAYER)
    {
        idle_player(&mut slot, &settings)?.prepare_certificate();
    }
    Ok(())
}

pub(crate) fn new_game() {
    // Neither interface can report an error here. The next search will try again.
    let _ = with_player(drop, Player::new_game);
}

/// Frees the player's memory and tables, before the host unloads the library.
pub(crate) fn shut_down() {
    *locked(&PLAYER) = None;
    state().settings.reopen_tables();
}

/// [`shut_down`] for a host that makes no exit call. It also runs as the process exits, when a lock
/// may be held by a thread that is gone, so it waits for none.
#[dtor::dtor(unsafe)]
fn on_unload() {
    if let Some(mut slot) = locked_if_free(&PLAYER)
        && slot.take().is_some()
        && let Some(mut state) = state_if_free()
    {
        state.settings.reopen_tables();
    }
}

fn set_threads(player: &mut Player, threads: usize) -> Result<()> {
    player.set_options(player.options().clone().with_threads(threads))
}

fn offer_waiting(slot: &mut Option<Player>, mut on_refusal: impl FnMut(Error)) {
    let waiting = std::mem::take(&mut state().waiting);
    for (option, value) in waiting {
        offer(slot, option, &value).unwrap_or_else(&mut on_refusal);
    }
}

fn offer(slot: &mut Option<Player>, option: &NamedOption, value: &str) -> Result<()> {
    let mut wanted = state().settings.clone();
    option.set(&mut wanted, value)?;
    let player = idle_player(slot, &wanted)?;
    if option.name == "threads" {
        set_threads(player, wanted.options.threads)?;
        set_threads(player, 1)?;
    }
    option.set(&mut state().settings, value)
}

/// The player, made or changed to have `settings` but one thread. After an error it is as it was.
fn idle_player<'a>(slot: &'a mut Option<Player>, settings: &Settings) -> Result<&'a mut Player> {
    let options = settings.for_player().with_threads(1).with_variant(state().game.variant());
    match slot {
        Some(player) => player.set_options(options).map(|()| player),
        None => Ok(slot.insert(Player::new(options)?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::turn_to_test;

    fn option(name: &str) -> &'static NamedOption {
        NamedOption::find(name, damka_api::Reach::Native).unwrap()
    }

    #[test]
    fn shutting_down_closes_the_tables() {
        let _turn = turn_to_test();
        set_option(option("endgame-dir"), "src").unwrap();
        set_option(option("hash"), "1").unwrap();
        let options = state().settings.for_player();
        let tables = std::sync::Arc::downgrade(&options.tables.unwrap().open(options.variant));
        assert!(tables.upgrade().is_some());
        shut_down();
        assert!(tables.upgrade().is_none());
    }

    #[test]
    fn the_player_has_its_threads_only_while_it_works() {
        let _turn = turn_to_test();
        let idle_threads = || locked(&PLAYER).as_ref().unwrap().options().threads;
        set_option(option("threads"), "3").unwrap();
        assert_eq!(idle_threads(), 1);
        assert_eq!(with_player(|_| {}, |player| player.options().threads), Ok(3));
        assert_eq!(idle_threads(), 1);
        set_option(option("threads"), "1").unwrap();
    }

    #[test]
    fn what_is_set_during_a_search_holds_only_once_the_player_has_accepted_it() {
        let _turn = turn_to_test();
        set_option(option("hash"), "1").unwrap();
        let searching = locked(&PLAYER);
        set_option(option("hash"), "2").unwrap();
        assert!(set_option(option("threads"), "0").is_err());
        // Which values within the range are refused depends on the machine.
        state().waiting.push((option("threads"), "0".to_owned()));
        assert_eq!(state().settings.options.hash_mb, 1);
        drop(searching);

        let mut refusals = Vec::new();
        let hash_mb = with_player(|cause| refusals.push(cause), |player| player.options().hash_mb);
        assert_eq!(hash_mb, Ok(2));
        assert_eq!(refusals.len(), 1);
        assert_eq!(state().settings.options.hash_mb, 2);
        assert_eq!(state().settings.options.threads, 1);
    }
}
