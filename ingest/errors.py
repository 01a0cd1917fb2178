"""What can go wrong with the service itself, as opposed to a user's input."""

import errno

# What users are told. The cause may name the database's host, so only the operator sees that.
STORAGE_FAULT = "The server's storage is full, read-only or out of reach; try again later."

_DISK_FAULTS = (errno.ENOSPC, errno.EROFS, errno.EFBIG, errno.EIO, getattr(errno, "EDQUOT", errno.ENOSPC))


class ServiceError(Exception):
    """The service cannot do its work. The text is one sentence for whoever runs it."""


class StorageError(ServiceError):
    """The database is full, read-only or out of reach. Nothing was acknowledged, so try again later."""


class StoppingError(Exception):
    """The service is shutting down, so a job was put back unfinished."""


def is_storage_fault(error: BaseException) -> bool:
    """Also true when a large upload finds no room in the temporary folder."""
    if isinstance(error, FileNotFoundError):
        return "temporary directory" in str(error)
    return isinstance(error, StorageError) or (isinstance(error, OSError) and error.errno in _DISK_FAULTS)
