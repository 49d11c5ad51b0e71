/// The appearance of a leaf that a viewer reads.
package protocol Lettering: Appearance {
  /// All of it, even where it is truncated.
  var words: String { get }
  var isTruncated: Bool { get }
  var breaksWord: Bool { get }
  var isBold: Bool { get }
}
