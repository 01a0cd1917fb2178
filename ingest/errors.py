"""What can go wrong with the service itself, as opposed to a user's input."""


class ServiceError(Exception):
    """The service cannot do its work. The text is one sentence for whoever runs it."""


class StorageError(ServiceError):
    """The database is full, read-only or out of reach. Nothing was acknowledged, so try again later."""


class StoppingError(Exception):
    """The service is shutting down, so a job was put back unfinished."""
