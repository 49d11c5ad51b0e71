import FlipbookCore
import Testing

@testable import FlipbookPlatform

struct MachineTests {
  private func limits(_ files: [String: String]) throws -> (cores: Int?, memory: Int?) {
    let scratch = try Scratch()
    for (name, text) in files { try scratch.write(name, text) }
    let limits = ResourceLimits(root: scratch.root)
    return withExtendedLifetime(scratch) { (limits.cores, limits.memory) }
  }

  @Test func theTightestVersion2GroupHolds() throws {
    let found = try limits([
      "proc/self/status": "Cpus_allowed:\tff,ffffffff\n", "proc/self/cgroup": "0::/jobs/7\n",
      "sys/fs/cgroup/jobs/cpu.max": "250000 100000\n", "sys/fs/cgroup/jobs/7/cpu.max": "max 100000\n",
      "sys/fs/cgroup/jobs/memory.max": "max\n", "sys/fs/cgroup/jobs/7/memory.max": "4096\n",
    ])
    #expect(found == (3, 4096))
  }

  @Test func version1GroupsAndAffinityHold() throws {
    var files = [
      "proc/self/status": "Cpus_allowed:\t01,0000000e\n", "proc/self/cgroup": "4:memory:/a\n3:cpu,cpuacct:/\n",
      "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us": "-1\n", "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us": "100000\n",
      "sys/fs/cgroup/memory/memory.limit_in_bytes": "8192\n",
    ]
    #expect(try limits(files) == (4, 8192))
    files["sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us"] = "50000\n"
    #expect(try limits(files).cores == 1)
  }

  @Test func aMissingInstructionSetIsNamed() throws {
    try requireSupportedProcessor()
    // CPUID of an Ivy Bridge, which has AVX but none of the three, and of a Haswell.
    let error = #expect(throws: Diagnostic.self) {
      try requireHaswell(basicFeatures: 0x7FBA_E3FF, extendedFeatures: 0x281)
    }
    #expect(error?.message.contains("AVX2, FMA, BMI2") == true)
    try requireHaswell(basicFeatures: 0x7FFA_FBFF, extendedFeatures: 0x27AB)
  }
}
