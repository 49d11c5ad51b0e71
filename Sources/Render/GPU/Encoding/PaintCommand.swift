/// What the paint kernel can be told to do, as it numbers them.
enum PaintCommand: Int32 {
  /// These lay an ink, and their number is its opacity. `light` is a layer that may add light, up to white.
  case color, gradient, texture, layer, light
  /// These keep the colour so far at a depth of the stack, which is their number. `begin` then starts afresh.
  case save, begin
  /// These combine the colour with the one that was kept.
  case keep, mask, blend, filter
  /// Divides the coverage out.
  case rim

  /// A bit for each command.
  struct Set: OptionSet, Hashable {
    let rawValue: Int32

    static var all: Set { Set(rawValue: -1) }

    /// With the commands that are compiled together with its own, so that there are few kernels.
    var widened: Set {
      let groups = Set(.save, .begin, .keep, .mask, .filter, .rim)
      return [Set(.layer, .light), groups].filter { !isDisjoint(with: $0) }.reduce(self) { $0.union($1) }.union(
        Set(.color))
    }
  }
}

extension PaintCommand.Set {
  init(_ commands: PaintCommand...) { self.init(rawValue: commands.reduce(0) { $0 | 1 << $1.rawValue }) }
}
