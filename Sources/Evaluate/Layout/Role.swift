import FlipbookAnimation
import FlipbookExpression

/// What a node means to motion and to tools.
package enum Role: Sendable {
  case plain
  case tag(String)
  case matched(Value)
  /// Animates what it wraps when `trigger` changes, or always if that is `none`.
  case animation(Animation, trigger: Value)
  /// Applies modifiers of its own anew in each frame, and so needs to know how each change was animated.
  case blending
  /// Its descendants move with it, instead of each on its own.
  case geometryGroup
  /// A geometry group that `geometry.scroll` measures from.
  case viewport
  /// A geometry group that shows only by way of a shader, so its place says nothing of where it is seen.
  case texture
  /// A geometry group that may leave its content out of view, and whose arguments may read that content.
  case camera
  /// The views inside it look for a tag there first.
  case tagScope
  /// Its children are built with its size bound to the variable.
  case geometryReader(Variable)
  /// Puts a guide of the view that it wraps at another guide, plus an offset.
  case guide(Guide, Axis, at: Guide, offset: Double)
}
