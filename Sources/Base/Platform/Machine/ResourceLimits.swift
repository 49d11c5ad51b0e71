import FlipbookCore

/// Linux's account of this process in /proc and /sys, under either version of control groups.
struct ResourceLimits {
  var root: String = ""

  var cores: Int? {
    let allowed = status("Cpus_allowed").map { $0.reduce(0) { $0 + ($1.hexDigitValue ?? 0).nonzeroBitCount } }
    let quotas = groups(controller: "cpu").compactMap { group -> Int? in
      let fields = ["cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"].flatMap { words(in: group + $0) }
      guard fields.count == 2, let quota = Int(fields[0]), let period = Int(fields[1]), quota > 0, period > 0
      else { return nil }
      return (quota - 1) / period + 1
    }
    return (quotas + [allowed].compactMap { $0 }).min()
  }

  var memory: Int? {
    groups(controller: "memory")
      .flatMap { words(in: $0 + "memory.max") + words(in: $0 + "memory.limit_in_bytes") }
      .compactMap { Int($0) }.min()
  }

  /// Unlike `getrusage`, this leaves out what the parent held before it started us.
  var peakMemory: Int? { status("VmHWM").flatMap { Int($0) }.map { $0 * 1024 } }

  private func status(_ name: String) -> Substring? {
    words(in: "/proc/self/status").drop { $0 != name + ":" }.dropFirst().first
  }

  /// The folders of our group and of those above it, since the limits of all of them hold.
  private func groups(controller: Substring) -> [String] {
    text(of: "/proc/self/cgroup").split(separator: "\n").flatMap { line -> [String] in
      let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
      guard fields.count == 3, fields[1].isEmpty || fields[1].split(separator: ",").contains(controller)
      else { return [] }
      let path = fields[1].split(separator: "/") + fields[2].split(separator: "/")
      return (0...path.count).map { "/sys/fs/cgroup/" + path.prefix($0).map { $0 + "/" }.joined() }
    }
  }

  private func words(in path: String) -> [Substring] { text(of: path).split(whereSeparator: \.isWhitespace) }

  private func text(of path: String) -> String { systemText(at: root + path) }
}

/// The files of /proc and /sys report no size, so `readFile` cannot serve. Empty if there is none.
func systemText(at path: String) -> String {
  let descriptor = open(path, O_RDONLY | O_CLOEXEC)
  guard descriptor >= 0 else { return "" }
  defer { close(descriptor) }
  var bytes = [UInt8](repeating: 0, count: 16384)
  let count = read(descriptor, &bytes, bytes.count)
  return String(decoding: bytes.prefix(max(count, 0)), as: UTF8.self)
}
