//! Rooms on disk. One thread writes, and all changes that wait for it share one commit.

use std::error::Error;
use std::path::Path;
use std::sync::{Arc, OnceLock, mpsc};
use std::{fs, thread};

use ponghauki_api::{Answer, Kind};
use redb::{Builder, Database, DatabaseError, ReadableTable, StorageError, TableDefinition};
use tokio::sync::oneshot;

use super::code::Code;
use super::room::{Record, Room};
use crate::ServeError;

const FILE: &str = "tables.redb";
const VERSION: u32 = 1;
const ABOUT: TableDefinition<&str, u32> = TableDefinition::new("about");
/// A record as JSON for each code.
const TABLES: TableDefinition<&str, &str> = TableDefinition::new("tables");
/// Reads are served from memory, so the cache holds little but the pages of one commit.
const CACHE_BYTES: usize = 8 << 20;
/// How far redb says that its repair has come when it gives up the newest commit. It does not
/// promise this, so tests/web/damage.rs fails if it changes.
const ROLLING_BACK: f64 = 0.3;

type Stored = Vec<(Code, Room)>;

pub struct Store {
    changes: mpsc::Sender<Change>,
    pub warning: Option<String>,
}

struct Change {
    code: String,
    /// `None` removes the room.
    json: Option<String>,
    done: oneshot::Sender<Result<(), String>>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<(Self, Stored), ServeError> {
        let path = folder.join(FILE);
        let (mut builder, rolled_back) = (builder(), Arc::new(OnceLock::new()));
        let noted = rolled_back.clone();
        builder.set_repair_callback(move |repair| {
            if repair.progress() == ROLLING_BACK {
                noted.set(()).ok();
            }
        });
        let opened = match fs::metadata(&path) {
            // redb would take it for a new store.
            Ok(file) if file.len() == 0 => Err("it is empty, so its games are lost".into()),
            _ => fs::create_dir_all(folder).map_err(Box::from),
        };
        let opened = opened.and_then(|()| read(builder.create(&path)?));
        let refusal = |problem: Box<dyn Error>| {
            let problem = match problem.downcast_ref() {
                Some(DatabaseError::DatabaseAlreadyOpen) => "another server is using it".to_owned(),
                Some(DatabaseError::Storage(StorageError::Corrupted(how))) => {
                    format!("it is damaged ({how})")
                }
                _ => problem.to_string(),
            };
            ServeError::Store(path.clone(), problem)
        };
        let (database, stored) = opened.map_err(refusal)?;
        let warning = rolled_back.get().map(|()| {
            let path = path.display();
            format!("{path}: its last change was damaged or only half written, and is undone")
        });
        let (changes, waiting) = mpsc::channel();
        let writer = thread::Builder::new().name("store".to_owned());
        let write = move || run_writer(&path, database, &waiting);
        writer.spawn(write).map_err(ServeError::Threads)?;
        Ok((Self { changes, warning }, stored))
    }

    /// Returns once the change is safe on disk.
    pub async fn write(&self, code: Code, record: Option<&Record>) -> Answer<()> {
        let failed = |cause: String| {
            Kind::Failed.because(format!("the server could not save the table: {cause}"))
        };
        let json = record.map(serde_json::to_string).transpose()?;
        let (done, written) = oneshot::channel();
        // If the writer is gone, `done` is dropped and says so.
        self.changes.send(Change { code: code.to_string(), json, done }).ok();
        written.await.unwrap_or_else(|gone| Err(gone.to_string())).map_err(failed)
    }
}

fn builder() -> Builder {
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true);
    builder
}

fn read(database: Database) -> Result<(Database, Stored), Box<dyn Error>> {
    let (transaction, mut stored) = (database.begin_write()?, Vec::new());
    let version = transaction.open_table(ABOUT)?.insert("version", VERSION)?.map(|old| old.value());
    if let Some(other) = version.filter(|&version| version != VERSION) {
        return Err(format!("it has format {other}, and this release reads {VERSION}").into());
    }
    for entry in transaction.open_table(TABLES)?.iter()? {
        let (code, json) = entry?;
        let record = serde_json::from_str(json.value())?;
        let room = Code::parse(code.value()).and_then(|code| Ok((code, Room::resume(record)?)));
        stored.push(room.map_err(|why| format!("table {}: {}", code.value(), why.message))?);
    }
    transaction.commit()?;
    Ok((database, stored))
}

fn run_writer(path: &Path, database: Database, waiting: &mpsc::Receiver<Change>) {
    // After one failed write redb refuses all others, so it is kept only while they succeed.
    let mut sound = Some(database);
    while let Ok(first) = waiting.recv() {
        let batch: Vec<Change> = [first].into_iter().chain(waiting.try_iter()).collect();
        let mut write = || -> Result<(), redb::Error> {
            let database = sound.take().map_or_else(|| builder().open(path), Ok)?;
            commit(&database, &batch)?;
            sound = Some(database);
            Ok(())
        };
        let committed = write().map_err(|error| error.to_string());
        for change in batch {
            change.done.send(committed.clone()).ok();
        }
    }
}

fn commit(database: &Database, batch: &[Change]) -> Result<(), redb::Error> {
    let transaction = database.begin_write()?;
    let mut tables = transaction.open_table(TABLES)?;
    for Change { code, json, .. } in batch {
        match json {
            Some(json) => tables.insert(code.as_str(), json.as_str())?,
            None => tables.remove(code.as_str())?,
        };
    }
    drop(tables);
    transaction.commit()?;
    // redb takes a damaged last commit for a torn one, and falls back on the one before it. After
    // an empty commit both hold the change, so damage to it is an error and never an older game.
    Ok(database.begin_write()?.commit()?)
}
