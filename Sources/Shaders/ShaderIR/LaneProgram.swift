import FlipbookCore

/// An optimised program for any number of neighbouring pixels of one row, its lanes. With one lane it is ordinary code.
///
/// Its operations are primitive: no transcendental function, `remainder` or derivative is left, and no boolean is read
/// from the arguments. A back end that runs each as `apply` defines it, fusing and reordering none, gives the same bits.
///
/// Registers are visible everywhere and may be set more than once. A skipped step leaves its registers with any bits at
/// all; they may flow into later steps, but never into a result.
package struct LaneProgram: Sendable {
  package enum Step: Sendable {
    case define(Register, Operation)
    case copy(Register, from: Register)
    /// Red, green, blue and alpha; `nil` for a channel that nothing reads.
    case sample([Register?], Texture, Sampler, x: Register, y: Register)
    /// In the lanes where the mask holds, or in all.
    case store(array: Int, index: Register, Register, mask: Register?)
    /// Runs in all lanes if the condition holds in any.
    case when(Register, [Step])
    /// Runs in all lanes, and again while the condition holds in any.
    case loop([Step], while: Register)
    /// Takes one of `ShaderProgram.fuel` turns from the lanes where the mask holds, or from all.
    case spendFuel(mask: Register?, SourceSpan)
  }

  /// Runs once for a call.
  package var setup: [Step] = []
  /// Depends on the lanes' columns alone, so it serves all rows.
  package var columns: [Step] = []
  package var pixels: [Step] = []
  /// Premultiplied RGBA, for a distortion too. A stage has all of its own.
  package var outputs: [Register] = []

  /// By register.
  package var types: [ScalarType] = []
  /// By register: whether it can differ between lanes. The others can be scalars, and branch without masks.
  package var isVarying: [Bool] = []
  /// What `load` and `store` name.
  package var arrays: [ShaderVariable] = []
  /// The arrays that each pixel has a fresh copy of. The others are constant.
  package var mutableArrays: Set<Int> = []

  /// `isAxisAligned` promises that x depends only on the column and y only on the row. It changes no result.
  package init(_ program: ShaderProgram, isAxisAligned: Bool) {
    let (graph, outputs) = Translator.translate(program.withoutDerivatives)
    self.outputs = outputs
    types = graph.types
    arrays = graph.arrays
    mutableArrays = graph.mutableArrays
    self = Masker(graph, outputs: outputs, isAxisAligned: isAxisAligned).fill(self)
  }
}
