"""Files and folders: paths, open files, and the readers and writers of data."""
