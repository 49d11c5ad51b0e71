import FlipbookCore
import FlipbookShaderIR

/// A program as a C function, and what a call must supply for it. The text holds only numbers and names of our own.
struct KernelSource: Sendable {
  /// Each has a place in the words that the function is given.
  enum Parameter: Hashable, Sendable {
    case word(Operation)
    /// Where its words start, and how many they are.
    case buffer(Int)
    case picture(Texture, Sampler)

    var wordCount: Int {
      switch self {
      case .word: 1
      case .buffer: 2
      case .picture: 18
      }
    }
  }

  /// Pixels go by strips this wide, so that what is kept for each column stays in the nearest cache.
  static let stripWidth: Int = 256

  /// Follows `CLibrary.text`.
  var text: String = ""
  var name: String
  var parameters: [Parameter] = []
  /// Vectors of 64 bytes, for mutable arrays and for what is kept for each column.
  var scratchVectors: Int = 0
  /// The function returns 0, or one more than the index of the loop in which a pixel ran out of fuel.
  var loops: [SourceSpan] = []
}
