//! The finished parts of a long search. `limits/parts.rs` says what a part is.

mod folder;
mod task;
mod text;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{fmt, io};

use folder::Folder;
pub use task::Task;
use text::{Misfit, Notes};
use web_time::Instant;

use crate::error::{Error, Limit, Limited, bad_input, quoted};
use crate::limits::{Notebook, lock};

/// The finished parts of one [`Task`], in memory or in a folder. Its clones share them.
///
/// A [solver that has it](crate::Solver::checkpoint) passes over those parts, and gives the answer
/// of an unbroken search. [Shards](crate::Solver::run_shard) can fill it on many machines:
///
/// ```
/// use make24::{Checkpoint, Puzzle, Solver, Task};
///
/// let puzzle = Puzzle::new([3, 3, 3, 7, 7, 7, 11, 11, 11, 13], 10_000_019)?;
/// let all = Checkpoint::new(Task::Solve(puzzle.clone()));
/// for index in 0..3 {
///     let own = Checkpoint::new(Task::Solve(puzzle.clone()));
///     Solver::new().run_shard(&own, index, 3)?;
///     all.add_text(&own.to_text())?;
/// }
/// assert_eq!(Solver::new().checkpoint(&all).solve(&puzzle)?, None);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone)]
pub struct Checkpoint {
    task: Task,
    book: Arc<Book>,
}

struct Book {
    question: String,
    pages: Mutex<Pages>,
}

struct Pages {
    notes: Notes,
    unsaved: Notes,
    saved_at: Instant,
    folder: Option<Folder>,
    ignored: Vec<String>,
}

impl Checkpoint {
    /// An empty checkpoint in memory.
    pub fn new(task: Task) -> Checkpoint {
        let (notes, unsaved, ignored) = Default::default();
        let pages = Pages { notes, unsaved, saved_at: Instant::now(), folder: None, ignored };
        let book = Book { question: task.to_string(), pages: pages.into() };
        Checkpoint { task, book: book.into() }
    }

    /// The checkpoint in a folder, which is made if it is missing. Many runs may share it at once.
    ///
    /// Finished parts are saved about once a second, and when the last clone is dropped.
    ///
    /// # Errors
    /// [`Error::Input`] if the folder cannot be used, or is that of another question or of a later format.
    pub fn open(path: impl AsRef<Path>, task: Task) -> Result<Checkpoint, Error> {
        let path = path.as_ref();
        let checkpoint = Checkpoint::new(task);
        if path.is_file() || path.as_os_str().is_empty() {
            return Err(bad_input!(
                "a checkpoint needs a folder, which '{}' is not",
                path.display()
            ));
        }
        let folder = Folder::open(path)
            .map_err(|cause| bad_input!("cannot make the folder {}: {cause}", path.display()))?;
        checkpoint.book.pages().folder = Some(folder);
        let ignored = checkpoint.book.read_folder()?;
        checkpoint.book.pages().ignored = ignored;
        Ok(checkpoint)
    }

    /// The question that it is for.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// A message for each file of the folder that was passed over, whole or in part.
    pub fn ignored(&self) -> Vec<String> {
        self.book.pages().ignored.clone()
    }

    /// How many finished parts it has.
    pub fn parts(&self) -> usize {
        self.book.pages().notes.values().map(|notes| notes.len()).sum()
    }

    /// Writes what the folder does not have yet.
    ///
    /// # Errors
    /// If the folder cannot be written. Nothing that it has is lost.
    pub fn save(&self) -> io::Result<()> {
        self.book.pages().save(&self.book.question)
    }

    /// All its parts, as the files of a folder hold them.
    pub fn to_text(&self) -> String {
        let question = &self.book.question;
        text::header(question) + &text::lines(question, &self.book.pages().notes)
    }

    /// Adds the parts of another checkpoint's text.
    ///
    /// # Errors
    /// [`Error::Input`] if the text is damaged, or of another question.
    pub fn add_text(&self, text: &str) -> Result<(), Error> {
        let question = &self.book.question;
        let mut notes = Notes::new();
        match text::read(text, question, &mut notes) {
            Ok(0) => {}
            Ok(_) => return Err(bad_input!("the text of the checkpoint is damaged")),
            Err(misfit) => return Err(misfit.error("the text")),
        }
        let mut pages = self.book.pages();
        for (list, notes) in notes {
            notes.into_iter().for_each(|note| pages.add(&list, note));
        }
        Ok(())
    }

    pub(crate) fn notebook(&self) -> Arc<dyn Notebook> {
        self.book.clone()
    }
}

impl Book {
    /// Takes in the folder's notes, and says what it ignored.
    fn read_folder(&self) -> Result<Vec<String>, Error> {
        let Pages { notes, folder, .. } = &mut *self.pages();
        let mut ignored = Vec::new();
        let Some(folder) = folder else { return Ok(ignored) };
        let files = folder.files().map_err(|cause| {
            bad_input!("cannot read the checkpoint {}: {cause}", folder.path().display())
        })?;
        for (path, content) in files {
            // Another run may have just made its file.
            if content.as_ref().is_some_and(String::is_empty) {
                continue;
            }
            let path = path.display();
            match text::read(&content.unwrap_or_default(), &self.question, notes) {
                Ok(0) => {}
                Ok(_) => {
                    ignored.push(format!("{path} has damaged lines, whose parts do not count"))
                }
                Err(Misfit::Foreign) => {
                    ignored.push(format!("{path} is no checkpoint, and is ignored"))
                }
                Err(misfit) => return Err(misfit.error(path)),
            }
        }
        Ok(ignored)
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        lock(&self.pages)
    }
}

impl Pages {
    fn add(&mut self, list: &str, note: String) {
        let is_new = self.notes.entry(list.into()).or_default().insert(note.clone());
        if is_new && self.folder.is_some() {
            self.unsaved.entry(list.into()).or_default().insert(note);
        }
    }

    fn save(&mut self, question: &str) -> io::Result<()> {
        if let Some(folder) = self.folder.as_mut().filter(|_| !self.unsaved.is_empty()) {
            let lines = text::lines(question, &self.unsaved);
            folder.append(&text::header(question), &lines).map_err(|cause| {
                let path = folder.path().display();
                io::Error::new(
                    cause.kind(),
                    format!("cannot write to the checkpoint {path}: {cause}"),
                )
            })?;
            self.unsaved.clear();
        }
        self.saved_at = Instant::now();
        Ok(())
    }
}

impl Misfit {
    fn error(self, source: impl fmt::Display) -> Error {
        match self {
            Misfit::Foreign => bad_input!("{source} is no checkpoint"),
            Misfit::Version(version) => {
                bad_input!(
                    "{source} has the format {}, which needs a later make24",
                    quoted(&version)
                )
            }
            Misfit::Question(other) => {
                let other: String =
                    other.chars().filter(|symbol| !symbol.is_control()).take(200).collect();
                bad_input!(
                    "{source} is the checkpoint of another question, which needs a place of its own: {other}"
                )
            }
        }
    }
}

impl Notebook for Book {
    fn notes(&self, list: &str) -> Vec<String> {
        self.pages().notes.get(list).into_iter().flatten().cloned().collect()
    }

    fn note(&self, list: &str, note: String) -> Limited<()> {
        const BETWEEN_SAVES: Duration = Duration::from_secs(1);
        let mut pages = self.pages();
        pages.add(list, note);
        let is_due = pages.saved_at.elapsed() >= BETWEEN_SAVES;
        if is_due { pages.save(&self.question).map_err(|_| Limit::Disk) } else { Ok(()) }
    }

    fn save(&self) -> Limited<()> {
        self.pages().save(&self.question).map_err(|_| Limit::Disk)
    }

    /// What cannot be read now is only searched again.
    fn catch_up(&self) {
        _ = self.read_folder();
    }
}

impl Drop for Book {
    fn drop(&mut self) {
        _ = self.pages().save(&self.question);
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint")
            .field("task", &self.task)
            .field("parts", &self.parts())
            .finish()
    }
}
