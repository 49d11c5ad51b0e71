import FlipbookCore
import Synchronization

/// Held from making pipes until they are close-on-exec: a program that inherited another's pipe would keep it open.
private let spawning: Mutex<Void> = Mutex(())

/// Returns our ends of three pipes. One is for data and one from the program's standard error, and those never block.
/// When `lifeline` closes, as it does however this process ends, the system kills the program and all it has started.
func spawn(_ program: String, arguments: [String], environment: [String: String], flow: Subprocess.Flow)
  throws(Diagnostic) -> (pid_t, data: Int32, errors: Int32, lifeline: Int32)
{
  var data: [Int32] = [-1, -1]
  var errors: [Int32] = [-1, -1]
  var lifeline: [Int32] = [-1, -1]
  // A pipe is read at end 0 and written at end 1, which are also the numbers of standard input and output.
  let (theirs, ours) = flow == .toProgram ? (0, 1) : (1, 0)
  var process: pid_t = 0
  try requireExitStatus(of: program)
  let code = spawning.withLock { _ in
    guard pipe(&data) == 0, pipe(&errors) == 0, pipe(&lifeline) == 0 else { return errno }
    for descriptor in data + errors + lifeline { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
    let streams = [(data[theirs], Int32(theirs)), (errors[1], 2), (lifeline[0], lifeline[0])]
    return start([program] + arguments, environment, streams: streams, idle: Int32(ours), process: &process)
  }
  if code == 0 { killOnHangUp(of: lifeline[0], group: process) }
  for descriptor in code == 0 ? [data[theirs], errors[1], lifeline[0]] : data + errors + lifeline { close(descriptor) }
  guard code == 0 else {
    let isMissing = code == ENOENT
    throw Diagnostic(
      rule: isMissing ? "missing-program" : "program-failed",
      "cannot run `\(program)`: " + (isMissing ? "it is not installed, or not in `PATH`" : errorText(code)),
      hint: "check that `\(program)` runs from a shell")
  }
  for descriptor in [data[ours], errors[0]] { _ = fcntl(descriptor, F_SETFL, O_NONBLOCK) }
  #if os(Linux)
    // With more room than the usual 64 KB, the two ends take turns less often.
    let setPipeSize: Int32 = 1031
    _ = fcntl(data[ours], setPipeSize, 1 << 20)
  #endif
  return (process, data[ours], errors[0], lifeline[1])
}

/// Linux can announce a pipe's end by any signal. Unlike a parent-death signal, that reaches a whole group, and does
/// not come when the thread that started the program ends.
private func killOnHangUp(of descriptor: Int32, group: pid_t) {
  let setOwner: Int32 = 8
  let setSignal: Int32 = 10
  guard fcntl(descriptor, setOwner, -group) == 0, fcntl(descriptor, setSignal, SIGKILL) == 0 else { return }
  _ = fcntl(descriptor, F_SETFL, O_ASYNC)
}

private func start(
  _ words: [String], _ environment: [String: String], streams: [(ours: Int32, theirs: Int32)], idle: Int32,
  process: inout pid_t
) -> Int32 {
  var actions = posix_spawn_file_actions_t()
  posix_spawn_file_actions_init(&actions)
  defer { posix_spawn_file_actions_destroy(&actions) }
  for stream in streams { posix_spawn_file_actions_adddup2(&actions, stream.ours, stream.theirs) }
  posix_spawn_file_actions_addopen(&actions, idle, "/dev/null", O_RDWR, 0)

  var attributes = posix_spawnattr_t()
  posix_spawnattr_init(&attributes)
  defer { posix_spawnattr_destroy(&attributes) }
  var blocked = signalSet([SIGXFSZ])
  var restored = signalSet([SIGPIPE])
  posix_spawnattr_setsigmask(&attributes, &blocked)
  posix_spawnattr_setsigdefault(&attributes, &restored)
  posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

  let strings = words.map { strdup($0) }
  let settings = environment.map { strdup("\($0)=\($1)") }
  defer { for string in strings + settings { free(string) } }
  var variables = settings
  var next = environ
  while let inherited = next.pointee {
    if environment[String(String(cString: inherited).prefix { $0 != "=" })] == nil { variables.append(inherited) }
    next += 1
  }
  return posix_spawnp(&process, words[0], &actions, &attributes, strings + [nil], variables + [nil])
}
