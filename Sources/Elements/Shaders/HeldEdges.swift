/// Keeps an effect on a full-canvas view from tearing at the sides and showing what lies behind.
enum HeldEdges {
  static let parameter: String = """
    holdsEdges: {type: bool, default: size.width >= canvas.width and size.height >= canvas.height, \
    doc: "Repeats the edge where it would read beyond the view. Unless given, it does when the view fills the canvas."}
    """

  /// The `box` that `held` takes. No pixel is inside an empty one.
  static let box: String = "size * (1 if holdsEdges else 0)"

  static let metal: String = """
    // For a pixel inside the box, the nearest place to `at` that is inside too.
    static float2 held(float2 at, float2 position, float2 box) {
      float2 margin = fwidth(position) / 2;
      return all(position > 0) && all(position < box) ? clamp(at, margin, box - margin) : at;
    }

    """
}
