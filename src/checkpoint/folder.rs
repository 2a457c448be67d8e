//! A checkpoint's files. Each run appends to one of its own, so a shared disk needs no lock.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

const EXTENSION: &str = "parts";

pub(super) struct Folder {
    path: PathBuf,
    /// This run's file and the length of its whole lines, once it has something to write.
    own_file: Option<(File, u64)>,
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Folder> {
        fs::create_dir_all(path).map(|()| Folder { path: path.into(), own_file: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Each entry, with its text if its name is that of a checkpoint's file.
    pub fn files(&self) -> io::Result<Vec<(PathBuf, Option<String>)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let path = entry?.path();
            let is_ours =
                path.extension().is_some_and(|extension| extension == EXTENSION) && path.is_file();
            let bytes = is_ours.then(|| fs::read(&path)).transpose()?;
            files.push((path, bytes.map(|bytes| String::from_utf8_lossy(&bytes).into())));
        }
        files.sort();
        Ok(files)
    }

    /// Writes some lines through to the disk. If that fails, the file stays as it was.
    pub fn append(&mut self, header: &str, lines: &str) -> io::Result<()> {
        let (file, length) = match &mut self.own_file {
            Some(open) => open,
            none => none.insert((new_file(&self.path)?, 0)),
        };
        let text = [if *length == 0 { header } else { "" }, lines].concat();
        let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
        match written {
            Ok(()) => *length += text.len() as u64,
            Err(_) => file.set_len(*length)?,
        }
        written
    }
}

/// A file under a number that no other run has taken.
fn new_file(folder: &Path) -> io::Result<File> {
    let mut number = fs::read_dir(folder)?.count();
    loop {
        number += 1;
        let path = folder.join(format!("{number}.{EXTENSION}"));
        match OpenOptions::new().append(true).create_new(true).open(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            opened => return opened,
        }
    }
}
