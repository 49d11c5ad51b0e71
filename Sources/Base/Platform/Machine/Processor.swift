import FlipbookCore

#if arch(x86_64)
  import _Builtin_intrinsics.intel.cpuid
#endif

/// Throws without AVX2. Call it before any pixel code: that is built for Haswell, and on an older x86 would die of an illegal instruction.
package func requireSupportedProcessor() throws(Diagnostic) {
  #if arch(x86_64) && !PORTABLE
    func registers(leaf: UInt32) -> (ebx: UInt32, ecx: UInt32) {
      var eax: UInt32 = 0
      var ebx: UInt32 = 0
      var ecx: UInt32 = 0
      var edx: UInt32 = 0
      __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx)
      return (ebx, ecx)
    }
    try requireHaswell(basicFeatures: registers(leaf: 1).ecx, extendedFeatures: registers(leaf: 7).ebx)
  #endif
}

/// The arguments are ECX of CPUID leaf 1 and EBX of leaf 7.
func requireHaswell(basicFeatures: UInt32, extendedFeatures: UInt32) throws(Diagnostic) {
  let systemEnablesAVX = basicFeatures >> 27 & 0b11 == 0b11
  let features = [
    (name: "AVX2", isPresent: systemEnablesAVX && extendedFeatures >> 5 & 1 == 1),
    (name: "FMA", isPresent: basicFeatures >> 12 & 1 == 1),
    (name: "BMI2", isPresent: extendedFeatures >> 8 & 1 == 1),
  ]
  let missing = features.filter { !$0.isPresent }.map(\.name)
  guard !missing.isEmpty else { return }
  throw Diagnostic(
    rule: "unsupported-processor", "this processor lacks \(missing.joined(separator: ", ")), which rendering needs",
    hint: """
      use an Intel Haswell (2013), an AMD Excavator (2015) or later; in a virtual machine, pass the host's CPU on;
      or build a slower flipbook from source with `FLIPBOOK_PORTABLE=1`
      """)
}

/// The processor's model and instruction sets, and the registers that the system saves: all that decides whether code
/// made for one machine runs on another.
package var processorIdentity: [UInt32] {
  #if arch(x86_64)
    let leaves: [(UInt32, UInt32)] = [(1, 0), (7, 0), (7, 1), (13, 0), (0x8000_0001, 0)]
    return leaves.flatMap { leaf, part in
      var eax: UInt32 = 0
      var ebx: UInt32 = 0
      var ecx: UInt32 = 0
      var edx: UInt32 = 0
      __get_cpuid_count(leaf, part, &eax, &ebx, &ecx, &edx)
      // That one register tells the cores apart.
      return [eax, leaf == 1 ? 0 : ebx, ecx, edx]
    }
  #else
    return []
  #endif
}
