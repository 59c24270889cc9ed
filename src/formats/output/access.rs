//! Who may use a file that replaces another: those who could use the old one, and nobody else.

pub(super) use imp::*;

#[cfg(unix)]
mod imp {
    use std::ffi::OsStr;
    use std::fs::{File, Metadata, OpenOptions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    use std::path::Path;
    use xattr::FileExt;

    /// The extended attributes in which Linux keeps a file's ACL.
    const ACCESS_LISTS: [&str; 2] = ["system.posix_acl_access", "system.nfs4_acl"];

    /// Creates a file. One that `replaces` another is its owner's alone until [`inherit`] has run.
    pub(crate) fn create(path: &Path, replaces: bool) -> io::Result<File> {
        OpenOptions::new().write(true).create_new(true).mode(if replaces { 0o600 } else { 0o666 }).open(path)
    }

    /// Gives `file` the ACL, the permissions and, as far as allowed, the owners and other extended attributes of the
    /// file at `old_path`. It fails only if there is an ACL that can't be copied.
    pub(crate) fn inherit(file: &File, old_path: &Path, old: &Metadata) -> io::Result<()> {
        // Some file systems have no owners, attributes or permissions to set, and a plain write works there.
        let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
        // The directory may have handed down an ACL that the old file doesn't have.
        let _ = file.remove_xattr(ACCESS_LISTS[0]);
        // A write takes a program's privileges away, and so must this.
        for name in xattr::list(old_path).into_iter().flatten().filter(|name| name != "security.capability") {
            let copied =
                xattr::get(old_path, &name).and_then(|value| file.set_xattr(&name, &value.unwrap_or_default()));
            if ACCESS_LISTS.map(OsStr::new).contains(&name.as_os_str()) {
                copied?;
            }
        }
        let (mut mode, new) = (old.mode() & 0o777, file.metadata()?);
        if new.gid() != old.gid() {
            // The new group's members had only the rights of everyone.
            mode &= !0o070 | (mode & 0o007) << 3;
        }
        // An ACL has set the mode already, and on NFS setting it again would drop the ACL.
        if new.mode() & 0o777 != mode {
            let _ = file.set_permissions(PermissionsExt::from_mode(mode));
        }
        Ok(())
    }
}

#[cfg(not(unix))]
mod imp {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    pub(crate) fn create(path: &Path, _replaces: bool) -> io::Result<File> {
        File::create_new(path)
    }

    pub(crate) fn inherit(file: &File, _old_path: &Path, old: &Metadata) -> io::Result<()> {
        let _ = file.set_permissions(old.permissions());
        Ok(())
    }
}
