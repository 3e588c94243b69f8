//! The shell that outlives a command. Two escape sequences, which terminals ignore, say where it has got to:
//! one follows the echo of the line that starts the command, and one ends each prompt and holds the last status.

use memchr::memmem;

const STARTED: &[u8] = b"\x1b]7770;start\x07";
const PROMPT: &[u8] = b"\x1b]7770;";
/// Enough for a prompt's mark.
const TAIL: usize = 16;

/// What is typed into the shell to start the command.
pub(super) const START_LINE: &[u8] = b"eval \"$FLOW_COMMAND\"\n";
/// Until the first prompt, the shell doesn't name a program that is missing, or a wait could match the name.
const PROLOGUE: &str = r#"unset FLOW_COMMAND HISTFILE; export -n PS1; history -c
command_not_found_handle() { echo 'bash: command not found' >&2; return 127; }
PROMPT_COMMAND='unset -f command_not_found_handle; unset PROMPT_COMMAND'
printf '\033]7770;start\007'
"#;

/// The environment of a shell that is to run this script.
pub(super) fn environment(script: &str) -> [(&'static str, String); 2] {
    [("FLOW_COMMAND", [PROLOGUE, script].concat()), ("PS1", r"$ \[\e]7770;$?\a\]".into())]
}

/// Follows the output of such a shell.
#[derive(Default)]
pub(super) struct Prompt {
    started: bool,
    /// Until the command starts, all output; after that, its end.
    tail: Vec<u8>,
}

impl Prompt {
    /// The part of this output that belongs on the screen.
    pub fn filter<'a>(&mut self, mut output: &'a [u8]) -> &'a [u8] {
        self.tail.extend(if self.started { &output[output.len().saturating_sub(TAIL)..] } else { output });
        if !self.started {
            let Some(mark) = memmem::find(&self.tail, STARTED) else { return &[] };
            output = &output[output.len() - (self.tail.len() - mark - STARTED.len())..];
            self.started = true;
        }
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
        output
    }

    pub fn has_started(&self) -> bool {
        self.started
    }

    /// The status of the last command, if the latest output is a prompt.
    pub fn status(&self) -> Option<i32> {
        let mark = memmem::rfind(&self.tail, PROMPT)?;
        str::from_utf8(self.tail[mark + PROMPT.len()..].strip_suffix(b"\x07")?).ok()?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_found_however_the_output_is_cut() {
        let output = b"bash$ eval\r\n\x1b]7770;start\x07hello\r\n$ \x1b]7770;139\x07";
        for size in 1..=output.len() {
            let mut prompt = Prompt::default();
            let shown: Vec<u8> = output.chunks(size).flat_map(|chunk| prompt.filter(chunk)).copied().collect();
            assert_eq!(shown, b"hello\r\n$ \x1b]7770;139\x07");
            assert_eq!(prompt.status(), Some(139));
            prompt.filter(b"l");
            assert_eq!(prompt.status(), None);
        }
    }
}
