//! The extended attributes that a replacement takes over, its access control list among them.

use std::fs::File;
use std::io;
use std::path::Path;

use xattr::FileExt;

const ACCESS_LIST: &str = "system.posix_acl_access";

/// These vouch for the old file's bytes.
const NOT_CARRIED: [&str; 3] = ["security.capability", "security.evm", "security.ima"];

/// Fails only if the access list cannot be set, since other people could then read the file.
pub fn carry_over(old: &Path, new: &File) -> io::Result<()> {
    // There may be no old file, or no attributes on this file system.
    let Ok(names) = xattr::list(old) else { return Ok(()) };
    // A new file starts with its folder's default list, which the old one may not have had.
    let _ = new.remove_xattr(ACCESS_LIST);
    for name in names.filter(|name| NOT_CARRIED.iter().all(|other| name != other)) {
        let copied = xattr::get(old, &name)
            .and_then(|value| value.map_or(Ok(()), |value| new.set_xattr(&name, &value)));
        if name == ACCESS_LIST {
            copied?;
        }
    }
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;

    use super::*;
    use crate::Target;

    /// As the kernel stores `user::rw- user:ID:r-- group::--- mask::r-- other::---`.
    fn list_with_a_reader() -> Vec<u8> {
        let entries = [(1u16, 6u16), (2, 4), (4, 0), (16, 4), (32, 0)].map(|(tag, rights)| {
            let id = if tag == 2 { 0 } else { u32::MAX };
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        });
        [2u32.to_le_bytes().to_vec(), entries.concat()].concat()
    }

    fn list_after_replacing(path: &Path) -> Option<Vec<u8>> {
        let Ok(Target::File(replacement)) = Target::open(path) else { panic!("not a file") };
        replacement.commit().unwrap();
        xattr::get(path, ACCESS_LIST).unwrap()
    }

    #[test]
    fn a_replaced_file_has_its_own_access_list_and_not_its_folders() {
        let folder = tempfile::tempdir().unwrap();
        let [shared, private] = ["shared", "private"].map(|name| folder.path().join(name));
        fs::write(&shared, "old").unwrap();
        fs::write(&private, "old").unwrap();
        xattr::set(&shared, ACCESS_LIST, &list_with_a_reader())
            .expect("TMPDIR should be on a file system that has access lists");
        assert_eq!(list_after_replacing(&shared), Some(list_with_a_reader()));
        xattr::set(folder.path(), "system.posix_acl_default", &list_with_a_reader()).unwrap();
        assert_eq!(list_after_replacing(&private), None);
    }
}
