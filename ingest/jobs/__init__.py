"""Work done in the background. The database is the queue, and Celery only wakes a worker."""
