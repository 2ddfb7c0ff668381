//! What a worker prints: its two ends are kept, and `--nocapture` shows it call by call.

use crate::serve::CALL_MARK;
use std::io::{self, PipeReader, Read, Write};
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

/// How much is kept from each end of what a worker prints.
const KEPT_OUTPUT: usize = 2048;

/// The two ends of what a worker printed.
#[derive(Default, Clone)]
pub struct Printed {
    pub start: String,
    pub end: String,
    bytes: usize,
}

impl Printed {
    /// A low estimate of the CPU time that formatting and writing it all took.
    pub fn least_time(&self) -> Duration {
        let lines = self.bytes / self.end.len().max(1) * self.end.matches('\n').count();
        Duration::from_nanos(20 * self.bytes as u64 + 500 * lines as u64)
    }
}

/// Reads all that the worker prints, so that it never blocks, and drops the middle.
///
/// It is shown too if `calls` is given, which names each call before it is made.
pub fn keep_ends(mut output: PipeReader, calls: Option<Receiver<String>>) -> Printed {
    let mut screen = calls.map(|calls| Screen { calls, heading: None, is_mid_line: false });
    let (mut start, mut end, mut bytes) = (Vec::new(), Vec::new(), 0);
    let mut buffer = vec![0; 1 << 16];
    while let Ok(count @ 1..) = output.read(&mut buffer) {
        let shown = screen.as_mut().map(|screen| screen.show(&buffer[..count]));
        let chunk = shown.as_deref().unwrap_or(&buffer[..count]);
        bytes += chunk.len();
        start.extend(chunk.iter().take(KEPT_OUTPUT - start.len()));
        end.extend_from_slice(chunk);
        end.drain(..end.len().saturating_sub(KEPT_OUTPUT));
        // Waking this thread for every line would cost the student more CPU time than printing.
        if start.len() == KEPT_OUTPUT && count < buffer.len() / 8 {
            thread::sleep(Duration::from_micros(200));
        }
    }
    screen.iter_mut().for_each(Screen::end_line);
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Printed { start: text(&start), end: text(&end), bytes }
}

/// Shows each call's printing under that call. One that prints nothing gets no heading.
struct Screen {
    calls: Receiver<String>,
    heading: Option<String>,
    is_mid_line: bool,
}

impl Screen {
    /// Returns `chunk` without its marks.
    fn show(&mut self, chunk: &[u8]) -> Vec<u8> {
        let parts: Vec<_> = chunk.split(|byte| *byte == CALL_MARK).collect();
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.end_line();
                self.heading = self.calls.try_recv().ok();
            }
            let Some(last) = part.last() else { continue };
            if let Some(call) = self.heading.take() {
                let _ = writeln!(io::stdout(), "-- {call} prints:");
            }
            let _ = io::stdout().write_all(part);
            self.is_mid_line = *last != b'\n';
        }
        parts.concat()
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            let _ = writeln!(io::stdout());
        }
    }
}
