"""The API, one module a topic. Routes that may wait for the table or the disk are plain functions, run on threads."""
