// Platform wraps the system: files, processes, threads, signals and libraries that are loaded on demand.
//
// No other module makes a system call, so a port has only this one to change. A file is replaced whole or not at all.
