//! The one player behind both interfaces, kept in step with the settings.
//!
//! CheckerBoard unloads a library with no exit call, and on Windows a library cannot wait for its
//! threads while it is being unloaded. So the player has helper threads only during a search, and
//! just its memory is left to free at the unload.

use std::sync::Mutex;

use damka_player::{Error, Options, Player};

use crate::guard::{locked, locked_if_free};
use crate::settings::{Resource, settings, settings_if_free};

/// Made at the first search, or when the host first sets the threads or the hash size. A search
/// holds the lock.
static PLAYER: Mutex<Option<Player>> = Mutex::new(None);

/// Runs `work` on the player, which first gets the latest settings and its threads. `on_refusal`
/// hears of the settings that it refuses now.
pub(crate) fn with_player<T>(
    mut on_refusal: impl FnMut(Error),
    work: impl FnOnce(&mut Player) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut slot = locked(&PLAYER);
    offer_waiting(&mut slot, &mut on_refusal);
    let options = settings().player_options();
    let threads = options.threads;
    let player = player_with(&mut slot, options.with_threads(1))?;
    if let Err(cause) = set_threads(player, threads) {
        on_refusal(cause);
    }
    let outcome = work(player);
    set_threads(player, 1)?;
    outcome
}

/// Offers `resource` to the player: now, or if it is searching, before its next search. The
/// settings show the new value only once the player has accepted it.
pub(crate) fn set_resource(resource: Resource) -> Result<(), Error> {
    let Some(mut slot) = locked_if_free(&PLAYER) else {
        settings().waiting.push(resource);
        return Ok(());
    };
    // The host has had its reply to the earlier ones.
    offer_waiting(&mut slot, |_| {});
    offer(&mut slot, resource)
}

pub(crate) fn new_game() {
    let forget_searches = |player: &mut Player| {
        player.new_game();
        Ok(())
    };
    // Neither interface can report an error here. The next search will try again.
    let _ = with_player(|_| {}, forget_searches);
}

/// Frees the player's memory and tables, before the host unloads the library.
pub(crate) fn shut_down() {
    *locked(&PLAYER) = None;
    close_tables(&mut settings().options);
}

/// [`shut_down`] for a host that makes no exit call. It also runs as the process exits, when a lock
/// may be held by a thread that is gone, so it waits for none.
#[dtor::dtor(unsafe)]
fn on_unload() {
    if let Some(mut slot) = locked_if_free(&PLAYER)
        && slot.take().is_some()
        && let Some(mut settings) = settings_if_free()
    {
        close_tables(&mut settings.options);
    }
}

fn close_tables(options: &mut Options) {
    if let Some(tables) = &mut options.tables {
        *tables = tables.afresh();
    }
}

fn set_threads(player: &mut Player, threads: usize) -> Result<(), Error> {
    player.set_options(player.options().clone().with_threads(threads))
}

fn offer_waiting(slot: &mut Option<Player>, mut on_refusal: impl FnMut(Error)) {
    let waiting = std::mem::take(&mut settings().waiting);
    for resource in waiting {
        if let Err(cause) = offer(slot, resource) {
            on_refusal(cause);
        }
    }
}

fn offer(slot: &mut Option<Player>, resource: Resource) -> Result<(), Error> {
    let mut options = settings().player_options();
    resource.set_in(&mut options);
    set_threads(player_with(slot, options)?, 1)?;
    resource.set_in(&mut settings().options);
    Ok(())
}

/// The player, made or changed to have `options`. After an error it is as it was.
fn player_with(slot: &mut Option<Player>, options: Options) -> Result<&mut Player, Error> {
    match slot {
        Some(player) => {
            player.set_options(options)?;
            Ok(player)
        }
        None => Ok(slot.insert(Player::new(options)?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::turn_to_test;

    #[test]
    fn shutting_down_closes_the_tables() {
        let _turn = turn_to_test();
        settings().options.tables = Some(damka_player::TableFolder::new("src").unwrap());
        set_resource(Resource::HashMb(1)).unwrap();
        let options = settings().player_options();
        let tables = std::sync::Arc::downgrade(&options.tables.unwrap().open(options.variant));
        assert!(tables.upgrade().is_some());
        shut_down();
        assert!(tables.upgrade().is_none());
    }

    #[test]
    fn the_player_has_its_threads_only_while_it_works() {
        let _turn = turn_to_test();
        let idle_threads = || locked(&PLAYER).as_ref().unwrap().options().threads;
        set_resource(Resource::Threads(3)).unwrap();
        assert_eq!(idle_threads(), 1);
        assert_eq!(with_player(|_| {}, |player| Ok(player.options().threads)), Ok(3));
        assert_eq!(idle_threads(), 1);
        set_resource(Resource::Threads(1)).unwrap();
    }

    #[test]
    fn what_is_set_during_a_search_holds_only_once_the_player_has_accepted_it() {
        let _turn = turn_to_test();
        set_resource(Resource::HashMb(1)).unwrap();
        let searching = locked(&PLAYER);
        set_resource(Resource::HashMb(2)).unwrap();
        set_resource(Resource::Threads(0)).unwrap();
        assert_eq!(settings().options.hash_mb, 1);
        drop(searching);

        let mut refusals = Vec::new();
        let hash_mb =
            with_player(|cause| refusals.push(cause), |player| Ok(player.options().hash_mb));
        assert_eq!(hash_mb, Ok(2));
        assert_eq!(refusals.len(), 1);
        assert_eq!(settings().options.hash_mb, 2);
        assert_eq!(settings().options.threads, 1);
    }
}
