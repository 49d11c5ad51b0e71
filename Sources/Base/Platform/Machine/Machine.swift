import FlipbookCore

/// What this process may use of the machine, which in a container or a cluster job is less than all of it.
package enum Machine {
  package static var coreCount: Int {
    max(1, min(sysconf(Int32(_SC_NPROCESSORS_ONLN)), ResourceLimits().cores ?? .max))
  }

  /// In bytes.
  package static var memoryLimit: Int {
    var addressSpace = rlimit(rlim_cur: .max, rlim_max: .max)
    getrlimit(__rlimit_resource_t(RLIMIT_AS.rawValue), &addressSpace)
    let installed = sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))
    return min(installed, Int(clamping: addressSpace.rlim_cur), ResourceLimits().memory ?? .max)
  }

  /// The most that this process has held in RAM, in bytes; 0 if the system does not say.
  package static var peakMemory: Int { ResourceLimits().peakMemory ?? 0 }
}

/// Seconds since some moment in the past, on a clock that is never set.
package func monotonicSeconds() -> Double { seconds(on: CLOCK_MONOTONIC) }

/// How long this thread has had a core.
package func threadSeconds() -> Double { seconds(on: CLOCK_THREAD_CPUTIME_ID) }

private func seconds(on clock: clockid_t) -> Double {
  var now = timespec()
  clock_gettime(clock, &now)
  return Double(now.tv_sec) + Double(now.tv_nsec) * 1e-9
}

package func environmentVariable(_ name: String) -> String? {
  getenv(name).map { String(cString: $0) }
}

/// Sets a variable for a library that has no other way to be configured. What the user has set stays.
package func setDefaultEnvironmentVariable(_ name: String, to value: String) { setenv(name, value, 0) }
