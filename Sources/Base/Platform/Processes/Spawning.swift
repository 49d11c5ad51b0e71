import FlipbookCore
import Synchronization

/// Held from making pipes until they are close-on-exec: a program that inherited another's pipe would keep it open.
private let spawning: Mutex<Void> = Mutex(())

/// Returns our ends, which never block, of two pipes: one for data, and one from the program's standard error.
func spawn(_ program: String, arguments: [String], environment: [String: String], flow: Subprocess.Flow)
  throws(Diagnostic) -> (pid_t, data: Int32, errors: Int32)
{
  var (data, errors): ([Int32], [Int32]) = ([-1, -1], [-1, -1])
  // A pipe is read at end 0 and written at end 1, which are also the numbers of standard input and output.
  let (theirs, ours) = flow == .toProgram ? (0, 1) : (1, 0)
  var process: pid_t = 0
  try requireExitStatus(of: program)
  let code = spawning.withLock { _ in
    guard pipe(&data) == 0, pipe(&errors) == 0 else { return errno }
    for descriptor in data + errors { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
    return start(
      [program] + arguments, environment, data: data[theirs], as: Int32(theirs), errors: errors[1], process: &process)
  }
  for descriptor in code == 0 ? [data[theirs], errors[1]] : data + errors { close(descriptor) }
  guard code == 0 else {
    let isMissing = code == ENOENT
    throw Diagnostic(
      rule: isMissing ? "missing-program" : "failed-program",
      "cannot run `\(program)`: " + (isMissing ? "it is not installed, or not in `PATH`" : errorText(code)),
      hint: "check that `\(program)` runs from a shell")
  }
  for descriptor in [data[ours], errors[0]] { _ = fcntl(descriptor, F_SETFL, O_NONBLOCK) }
  #if os(Linux)
    // With more room than the usual 64 KB, the two ends take turns less often.
    let setPipeSize: Int32 = 1031
    _ = fcntl(data[ours], setPipeSize, 1 << 20)
  #endif
  return (process, data[ours], errors[0])
}

private func start(
  _ words: [String], _ environment: [String: String], data: Int32, as stream: Int32, errors: Int32,
  process: inout pid_t
) -> Int32 {
  var actions = posix_spawn_file_actions_t()
  posix_spawn_file_actions_init(&actions)
  defer { posix_spawn_file_actions_destroy(&actions) }
  posix_spawn_file_actions_adddup2(&actions, data, stream)
  posix_spawn_file_actions_adddup2(&actions, errors, 2)
  posix_spawn_file_actions_addopen(&actions, 1 - stream, "/dev/null", O_RDWR, 0)

  var attributes = posix_spawnattr_t()
  posix_spawnattr_init(&attributes)
  defer { posix_spawnattr_destroy(&attributes) }
  var (blocked, restored) = (signalSet([SIGXFSZ]), signalSet([SIGPIPE]))
  posix_spawnattr_setsigmask(&attributes, &blocked)
  posix_spawnattr_setsigdefault(&attributes, &restored)
  posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

  let (strings, settings) = (words.map { strdup($0) }, environment.map { strdup("\($0)=\($1)") })
  defer { for string in strings + settings { free(string) } }
  var (variables, next) = (settings, environ)
  while let inherited = next.pointee {
    if environment[String(String(cString: inherited).prefix { $0 != "=" })] == nil { variables.append(inherited) }
    next += 1
  }
  return posix_spawnp(&process, words[0], &actions, &attributes, strings + [nil], variables + [nil])
}
