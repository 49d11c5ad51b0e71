import FlipbookAssets
import FlipbookCore
import FlipbookScene

package protocol Appearance: Sendable {
  var digest: Digest { get }
  /// Whether it is stretched over a rectangle that is in flight, instead of keeping its size as text does.
  var stretches: Bool { get }
  /// Contents with one digest here differ only in their size, which is positive, so one grows into the other.
  var scaleInvariantKey: (digest: Digest, size: Double)? { get }
  /// Whether it is a shape that turns into the shape of another view that takes its place.
  var becomesOtherShapes: Bool { get }
}

extension Appearance {
  package var scaleInvariantKey: (digest: Digest, size: Double)? { nil }
  package var becomesOtherShapes: Bool { false }
}

extension MediaCue: Appearance {
  package var stretches: Bool { true }
}

/// The appearance of a leaf that a digest of its arguments stands for.
package struct DigestAppearance: Appearance {
  package let digest: Digest

  package init(_ digest: Digest) { self.digest = digest }

  package var stretches: Bool { true }
}

/// The appearance of a leaf with tagged parts, which anchors reach as they do views.
package protocol PartedAppearance: Appearance {
  /// From the top left of the view.
  var parts: [String: Rect] { get }
}

/// An appearance on its way from a container to a leaf.
package final class AssignedAppearance: Sendable {
  let value: any Appearance

  package init(_ value: any Appearance) { self.value = value }
}
