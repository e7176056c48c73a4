//! How soon `stop` is answered, over pipes. It needs a percentile, which criterion does not give.

use std::io::{BufRead, BufReader, Write, pipe};
use std::time::{Duration, Instant};

use damka_protocol::Notation;

const SEARCHES: usize = 1000;

fn main() -> std::io::Result<()> {
    for threads in [1, 2] {
        let ((input, mut commands), (answers, output)) = (pipe()?, pipe()?);
        std::thread::spawn(move || {
            damka_protocol::serve(BufReader::new(input), output, Notation::Standard)
        });
        let mut answers = BufReader::new(answers).lines().map_while(Result::ok);
        writeln!(commands, "set-param name=threads value={threads}\ninit\nlevel infinite")?;
        answers.find(|line| line == "ready");
        let mut waits = Vec::new();
        for search in 0..SEARCHES {
            writeln!(commands, "go analyze")?;
            std::thread::sleep(Duration::from_micros(search as u64 * 10));
            let stopped = Instant::now();
            writeln!(commands, "stop")?;
            answers.find(|line| line.starts_with("done"));
            waits.push(stopped.elapsed());
        }
        waits.sort();
        let [median, high, most] =
            [SEARCHES / 2, SEARCHES * 99 / 100, SEARCHES - 1].map(|place| waits[place]);
        println!(
            "{threads} threads: median {median:.2?}, 99th percentile {high:.2?}, longest {most:.2?}"
        );
    }
    Ok(())
}
