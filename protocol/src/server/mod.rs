//! The engine's side. The calling thread reads the commands and answers those that cannot wait. A
//! second thread, the session, carries out the rest in order.

mod output;
mod queue;
mod reader;
mod session;

use std::io::{BufRead, Write};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{iter, thread};

use damka_board::Variant;
use damka_words::{Context, Result, phrase};

use self::output::Output;
use self::queue::Queue;
pub use self::reader::Ending;
use self::reader::Reader;
use self::session::Session;
use crate::backend::Backend;
use crate::wire::Notation;

/// How long a stopped backend gets to answer once the input has ended.
const GRACE: Duration = Duration::from_millis(500);
/// The memory for waiting commands, which is room for some hundreds of thousands.
const QUEUE_BYTES: usize = 128 << 20;

/// Speaks Hub for a backend.
pub struct Server {
    /// What does the thinking.
    pub backend: Box<dyn Backend>,
    /// The variant until the client sets one, if not the backend's first.
    pub variant: Option<Variant>,
    /// The notation until the client sets one.
    pub notation: Notation,
}

impl Server {
    /// Answers the client until `quit` or the end of `input`.
    pub fn run(self, input: impl BufRead, output: impl Write + Send + 'static) -> Result<Ending> {
        self.run_with(input, Output::new(output), Queue::new(QUEUE_BYTES), GRACE)
    }

    fn run_with(
        self,
        input: impl BufRead,
        output: Output,
        queue: Queue,
        grace: Duration,
    ) -> Result<Ending> {
        let (wake, wakeups) = mpsc::sync_channel(1);
        let session =
            Session::new(self.backend, self.variant, self.notation, output.clone(), wakeups);

        let queue = Arc::new(queue);
        let jobs = queue.clone();
        let (report_end, session_end) = mpsc::channel();
        let work = move || {
            session.run(iter::from_fn(|| jobs.pop()));
            let _ = report_end.send(());
        };
        thread::Builder::new()
            .stack_size(damka_engine::STACK_BYTES)
            .spawn(work)
            .within(phrase!(CannotStartSearchThread))?;

        let ending = Reader::new(output, &queue, wake).run(input);
        queue.close();
        // The thread is not joined, because a bridged library may never stop.
        let _ = session_end.recv_timeout(grace);
        Ok(ending)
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
    fn serve(queue_bytes: usize, input: impl BufRead, output: io::PipeWriter) -> Ending {
        let backend = Box::new(Damka::default());
        let server = Server { backend, variant: None, notation: Notation::Standard };
        server.run_with(input, Output::new(output), Queue::new(queue_bytes), Duration::MAX).unwrap()
    }

    #[test]
    fn every_search_is_answered_at_the_end_and_only_an_unasked_stop_counts_as_cutting_short() {
        for (last_lines, expected) in
            [("", Ending::SearchCutShort), ("stop\n", Ending::Orderly), ("quit\n", Ending::Orderly)]
        {
            let input = format!("{SET_UP}{LONG_SEARCH}go ponder\ngo analyze\n{last_lines}");
            let (replies, output) = io::pipe().unwrap();
            let reading = thread::spawn(|| io::read_to_string(replies).unwrap());
            let ending = serve(QUEUE_BYTES, input.as_bytes(), output);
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
        thread::spawn(|| serve(4096, BufReader::new(input), output));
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
