import FlipbookCore
import FlipbookPlatform
import FlipbookRaster
import FlipbookShaderIR
import Testing

@testable import FlipbookShaderCPU

/// Calls to compare between the engines, compiled in one run of clang.
struct NativeBatch {
  private var sources: [KernelSource] = []
  private var places: [Digest: Int] = [:]
  private var cases: [(label: String, call: ShaderInvocation, canvas: Canvas, source: Int)] = []

  /// The flags for this processor's own code, and for what other architectures get.
  #if arch(x86_64)
    static let variants: [[String]] = [[], ["-U__AVX2__"]]
  #else
    static let variants: [[String]] = [[]]
  #endif

  mutating func add(_ label: String, _ call: ShaderInvocation, on canvas: Canvas) {
    let key = call.program.digest.adding(call.isAxisAligned ? 1 : 0)
    let index = places[key] ?? sources.count
    if index == sources.count {
      places[key] = index
      let lanes = LaneProgram(call.program, isAxisAligned: call.isAxisAligned)
      sources.append(KernelPrinter.print(lanes, name: "shade\(index)"))
    }
    cases.append((label, call, canvas, index))
  }

  func compile(adding flags: [String]) throws -> [UInt8] {
    var clang = try #require(Clang.find())
    (clang.flags, clang.timeLimit) = (clang.flags + flags, 600)
    return try clang.compile(sources.map(\.text).joined())
  }

  /// The labels of the calls whose pixels or errors differ. The last column is outside the shaded area.
  func disagreements(flags: [String] = []) throws -> [String] {
    let library = try LoadedLibrary(compile(adding: flags))
    return try cases.filter { _, call, canvas, source in
      let (machine, bounds) = (FlipbookShaderCPU.Interpreter<NativeLanes>(call, call.bytecode), canvas.surface.bounds)
      let (expected, found) = (Canvas(bounds), Canvas(bounds))
      let area = PixelRect(columns: bounds.minX..<bounds.maxX - 1, rows: bounds.rows)
      let native = NativeMachine(call, try NativeKernel(sources[source], in: library))
      let errors = [
        error { try machine.shade(area, from: canvas.surface) { machine.store(into: expected.surface) } },
        error { try native.shade(area, from: canvas.surface, into: found.surface) },
      ]
      return errors[0] != errors[1] || (errors[0] == nil && !found.hasPixels(of: expected))
    }.map(\.label)
  }

  private func error(_ body: () throws -> Void) -> Diagnostic? {
    do { try body() } catch { return error as? Diagnostic }
    return nil
  }
}

extension Canvas {
  func hasPixels(of other: Canvas) -> Bool {
    let bounds = surface.bounds
    return bounds.rows.allSatisfy { y in
      (0..<4).allSatisfy { plane in
        let rows = [surface, other.surface].map { $0[y].address(bounds.minX, plane: plane) }
        return memcmp(rows[0], rows[1], 2 * bounds.width) == 0
      }
    }
  }
}

extension ProgramBuilder {
  /// A colour that changes with any bit of any of the values, since pixels keep only 14 bits a channel.
  func exposing(_ values: [Register], of type: ScalarType = .float) -> [Register] {
    let hash = values.reduce(int(0)) { self(.intAdd, self(.intMultiply, $0, int(0x01_0001_93)), bits(of: $1, type)) }
    return [0, 14, 28].map { shift in
      let part = self(.bitAnd, self(.unsignedShiftRight, hash, int(shift)), int(0x3FFF))
      return self(.multiply, self(.intToFloat, part), float(0x1p-14))
    }
  }

  func bits(of value: Register, _ type: ScalarType) -> Register {
    switch type {
    case .float: self(.floatToBits, value)
    case .int: value
    case .bool: define(.select(value, then: int(5), else: int(9)))
    }
  }
}
