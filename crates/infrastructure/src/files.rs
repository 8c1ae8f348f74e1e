//! The file system with the standard streams beside it, all of which answer signals.

use std::io;
use std::path::Path;
use std::sync::Arc;

use life_storage::{Files, Outlet, Outlets};

use crate::signals::Signals;
use crate::stream::Stream;

#[must_use]
pub fn files(signals: &Signals) -> Files {
    Files { cancellation: Arc::new(signals.clone()), outlets: Some(Arc::new(signals.clone())) }
}

impl Outlets for Signals {
    fn prepare(&self) {
        self.catch();
    }

    fn open(&self, path: Option<&Path>) -> io::Result<Outlet> {
        let stream = path.map_or(Ok(Stream::standard_output(self)), |it| Stream::open(it, self))?;
        Ok(Outlet { is_terminal: stream.is_terminal(), writer: Box::new(stream) })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use life_application::ports::{Destination, OutputError};
    use life_storage::failure;

    use super::*;

    #[test]
    fn a_signal_abandons_a_write_but_not_the_rescue_that_follows() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result");
        fs::write(&path, "old").unwrap();
        let (destination, signals) = (Destination::Path(path.clone()), Signals::default());

        let mut pending = files(&signals).begin(&destination).unwrap();
        pending.write_all(b"half").unwrap();
        signals.interrupt();
        let error = pending.write_all(b"more").unwrap_err();
        assert_eq!(failure(&destination, &error), OutputError::Interrupted);
        drop(pending);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

        let mut rescue = files(&signals).begin(&destination).unwrap();
        rescue.write_all(b"new").unwrap();
        rescue.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
