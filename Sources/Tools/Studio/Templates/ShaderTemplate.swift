extension Template {
  /// `file` is quoted already.
  static func shaderScene(file: String) -> String {
    """
    canvas:
      width: 960                # in points, which is what every length below is in
      height: 540
      scale: 2                  # pixels per point, so the video is 1920 x 1080
      duration: 6s

    # Change these here, or for one render with --set title=Hello
    params:
      title: Contours
      low: {type: color, default: "#071a33"}     # quote a hex colour, or YAML reads it as a comment
      high: {type: color, default: "#0b5563"}
      line: {type: color, default: "#5eead4"}

    body:
      zstack:                   # layers, the last in front
        - rectangle:
            fill:
              shader: \(file)
              # By the names in the Metal function. One turn over the whole scene makes the motion loop.
              args: {size: size, phase: 1turn * time / duration, low: low, high: high, line: line}
        - text: ${title}
          modifiers:            # applied in order, as in SwiftUI
            - font: {size: 96, weight: bold}
            - tracking: -2
            - foregroundStyle: white
    """
  }

  static let metal: String = """
    // A shape style, written as for SwiftUI: it gives the colour at each position, in points from the top left.
    #include <metal_stdlib>
    using namespace metal;

    // Rolling hills, between about -1 and 1. They repeat when the phase has gone once around.
    static float height(float2 p, float phase) {
      p += 0.35 * sin(2.1 * p.yx + float2(phase, 1.7 - phase));
      return 0.5 * sin(2.3 * p.x + 0.6) + 0.5 * cos(2.9 * p.y + p.x);
    }

    // The scene supplies the parameters after `position`, under `args`.
    [[stitchable]] half4 contours(float2 position, float2 size, float phase, half4 low, half4 high, half4 line) {
      float2 p = (position - size / 2) / size.y;
      float here = height(p, phase);

      // Dividing by the slope turns a difference in height into a distance, so all lines are equally thick.
      float point = 1 / size.y;
      float slope = length(float2(height(p + float2(point, 0), phase), height(p + float2(0, point), phase)) - here);
      float levels = 8;
      float away = abs(fract(here * levels) - 0.5) / max(levels * slope, 1e-5);

      // The lines fade toward the middle, to keep the title clear.
      float strength = 0.7 * smoothstep(0.2, 0.75, length(p * float2(0.7, 1.3)));
      half4 ground = mix(low, high, half(0.5 + 0.5 * here));
      return mix(ground, line, half(strength * (1 - smoothstep(0.4, 1.1, away))));
    }
    """
}
