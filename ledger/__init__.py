"""The event store: running an action, the hash chain, dice secrets, replay and audit.

The log is appended and read through the `eventsourcing` library's interfaces. Three parts of that library are not
used. Its mapper stores class paths, its cache copies the whole state for every action, and its PostgreSQL recorder
retries appends. Regnal must hash exact bytes, change the state in place, and append only once.
"""
