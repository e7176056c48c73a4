//! Starts and ends the engine's side. The calling thread reads the commands and answers those that
//! cannot wait. A second thread carries out the rest, in order.

use std::io::{BufRead, Write};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{iter, thread};

use crate::backend::Backend;
use crate::output::Output;
use crate::queue::Queue;
use crate::reader::{Ending, Reader};
use crate::session::{Defaults, Session};

const GRACE: Duration = Duration::from_millis(500);
/// Room for some hundreds of thousands of commands.
const QUEUE_BYTES: usize = 128 << 20;

/// Speaks Hub for `backend` until `quit` or the end of `input`.
pub fn serve(
    backend: impl Backend,
    input: impl BufRead,
    output: impl Write + Send + 'static,
    defaults: Defaults,
) -> Ending {
    Server { defaults, queue_bytes: QUEUE_BYTES, grace: GRACE }.run(backend, input, output)
}

struct Server {
    defaults: Defaults,
    /// How much memory the waiting commands may take.
    queue_bytes: usize,
    /// How long a stopped backend gets to answer once the input has ended.
    grace: Duration,
}

impl Server {
    fn run(
        &self,
        backend: impl Backend,
        input: impl BufRead,
        output: impl Write + Send + 'static,
    ) -> Ending {
        let output = Output::new(output);
        let (wake, wakeups) = mpsc::sync_channel(1);
        let session = Session::new(backend, output.clone(), wakeups, self.defaults);
        let queue = Arc::new(Queue::new(self.queue_bytes));
        let jobs = queue.clone();
        let (report_end, session_end) = mpsc::channel();
        let work = move || {
            session.run(iter::from_fn(|| jobs.pop()));
            let _ = report_end.send(());
        };
        if let Err(cause) = thread::Builder::new().stack_size(damka_player::STACK_BYTES).spawn(work)
        {
            output.error(format!("cannot start a thread: {cause}"));
            return Ending::NeverStarted;
        }
        let ending = Reader::new(output, &queue, wake).run(input);
        queue.close();
        // The thread is not joined, because a bridged library may never stop.
        let _ = session_end.recv_timeout(self.grace);
        ending
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader};

    use super::*;
    use crate::adapter::Damka;

    const SET_UP: &str = "set-param name=bb-size value=0\nset-param name=hash value=1\n";
    /// A search that is not endless, so that a later `go` does not stop it.
    const LONG_SEARCH: &str = "level move-time=100000\ngo analyze\n";

    /// With no end to the grace, nothing here depends on the machine's speed.
    fn server(queue_bytes: usize) -> Server {
        Server { defaults: Defaults::default(), queue_bytes, grace: Duration::MAX }
    }

    #[test]
    fn every_search_is_answered_at_the_end_and_only_an_unasked_stop_counts_as_cutting_short() {
        for (last_lines, expected) in
            [("", Ending::SearchCutShort), ("stop\n", Ending::Orderly), ("quit\n", Ending::Orderly)]
        {
            let input = format!("{SET_UP}{LONG_SEARCH}go ponder\ngo analyze\n{last_lines}");
            let (replies, output) = io::pipe().unwrap();
            let reading = thread::spawn(|| io::read_to_string(replies).unwrap());
            let ending = server(QUEUE_BYTES).run(Damka::default(), input.as_bytes(), output);
            assert_eq!(ending, expected, "{last_lines}");
            let text = reading.join().unwrap();
            assert_eq!(text.matches("done move=").count(), 3, "{text}");
            assert!(!text.contains("error"), "{text}");
        }
    }

    #[test]
    fn commands_that_do_not_fit_are_refused_and_still_get_their_replies() {
        let (input, mut commands) = io::pipe().unwrap();
        let (replies, output) = io::pipe().unwrap();
        thread::spawn(|| server(4096).run(Damka::default(), BufReader::new(input), output));
        let mut lines = BufReader::new(replies).lines().map(Result::unwrap);
        // Until the search runs, the session takes commands from the queue and so makes room.
        commands.write_all(format!("{SET_UP}{LONG_SEARCH}").as_bytes()).unwrap();
        assert!(lines.next().unwrap().starts_with("info"));
        let mut reply_to = |text: &str| {
            commands.write_all(text.as_bytes()).unwrap();
            lines.find(|line| !line.starts_with("info")).unwrap()
        };

        let flood = "pos start\n".repeat(1000);
        assert_eq!(reply_to(&format!("{flood}init\ngo\ngo\nping\n")), "pong");
        assert!(reply_to("stop\n").starts_with("done move=2"));
        assert!(reply_to("").ends_with("were dropped, because too many were waiting\""));
        assert_eq!(reply_to(""), "ready");
        assert_eq!(reply_to(""), "done move=0-0");
        assert_eq!(reply_to(""), "done move=0-0");
        assert!(reply_to("level depth=1\ngo\n").contains("there is no position to search"));
        assert_eq!(reply_to(""), "done move=0-0");
        assert!(reply_to("pos start\ngo\n").starts_with("done move=2"));
    }
}
