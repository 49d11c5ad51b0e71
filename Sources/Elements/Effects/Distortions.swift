import FlipbookScene

// Effects that bend the picture.
extension BuiltInDefinition {
  static let wave: BuiltInDefinition = BuiltInDefinition(
    .modifier, "wave", "Makes the picture sway, like a flag.", example: "wave: {amplitude: 4}",
    source: """
      params:
        amplitude: {type: number, default: 5, doc: "How far it sways, in points."}
        frequency: {type: number, default: 0.1, doc: Radians for each point.}
        time: {type: number, default: 3 * time, doc: "The phase, in radians."}
        \(HeldEdges.parameter)
      modifiers:
        - distortionEffect:
            shader: built-in
            args: [amplitude, frequency, time % (2 * pi), \(HeldEdges.box)]
            maxSampleOffset: amplitude
      """,
    shader: HeldEdges.metal + """
      [[stitchable]] float2 wave(float2 position, float amplitude, float frequency, float phase, float2 box) {
        float2 angles = phase + frequency * position;
        return held(position + amplitude * float2(sin(angles.y), cos(angles.x)), position, box);
      }
      """)

  static let water: BuiltInDefinition = BuiltInDefinition(
    .modifier, "water", "Stretches and squeezes the picture, as if seen through water.",
    example: "water: {strength: 2}",
    source: """
      params:
        strength: {type: number, default: 3, doc: How far it moves in hundredths of the view's size.}
        speed: {type: number, default: 3, doc: From 0.5 for calm to 10 for choppy.}
        frequency: {type: number, default: 10, doc: Radians across the view.}
        time: {type: time, default: time, doc: The clock that it runs by.}
        \(HeldEdges.parameter)
      modifiers:
        - distortionEffect:
            shader: built-in
            args:
              reach: size * strength / 100
              density: frequency / [max(size.width, 0.001), max(size.height, 0.001)]
              phase: (time * speed * frequency / 20) % (2 * pi)
              box: \(HeldEdges.box)
            maxSampleOffset: size * strength / 100
      """,
    shader: HeldEdges.metal + """
      [[stitchable]] float2 water(float2 position, float2 reach, float2 density, float phase, float2 box) {
        float2 angles = phase + density * position;
        return held(position + reach * float2(sin(angles.x), cos(angles.y)), position, box);
      }
      """)

  static let ripple: BuiltInDefinition = BuiltInDefinition(
    .modifier, "ripple",
    "A ring that spreads from a point. Give `time` keyframes with a trigger to start it at each tap.",
    example: "ripple: {origin: [20, 20]}",
    source: """
      params:
        origin: {type: point, default: size / 2, doc: "Where it starts, in points from the view's top left."}
        amplitude: {type: number, default: 12, doc: "The most that a point moves."}
        frequency: {type: number, default: 15, doc: Radians a second.}
        decay: {type: number, default: 8, doc: How quickly it dies away.}
        speed: {type: number, default: 1200, range: [0.001, 1e9], doc: Points a second.}
        time:
          type: time
          default: time % (5 / max(decay, 1) + hypot(size.width, size.height) / 2 / speed)
          doc: Seconds since it started. Unless given, it starts again when it has died away.
        \(HeldEdges.parameter)
      modifiers:
        - layerEffect:
            shader: built-in
            args: [origin, time, amplitude, frequency, decay, speed, \(HeldEdges.box)]
            maxSampleOffset: amplitude
      """,
    shader: HeldEdges.metal + """
      [[stitchable]] half4 ripple(
        float2 position, SwiftUI::Layer layer, float2 centre, float since, float amplitude, float frequency, float decay,
        float speed, float2 box
      ) {
        float2 spoke = position - centre;
        float reach = max(length(spoke), 1e-4);
        float age = max(0.0, since - reach / speed);
        float push = amplitude * sin(frequency * age) * exp(-decay * age);
        half4 seen = layer.sample(held(position + spoke * (push / reach), position, box));
        // Crests catch the light, so that the ring shows on a flat colour too.
        return half4(min(seen.rgb * half(1 + clamp(push / 50, -0.4, 0.4)), seen.a), seen.a);
      }
      """)

  static let loupe: BuiltInDefinition = BuiltInDefinition(
    .modifier, "loupe", "A round magnifying glass.", example: "loupe: {maxDistance: 0.15}",
    source: """
      params:
        touch: {type: point, default: size / 2, doc: "Its centre, in points from the view's top left."}
        maxDistance: {type: number, default: 0.05, range: [0, 100], doc: "Its radius squared, as a share of the view's area."}
        zoomFactor: {type: number, default: 2, range: [0.01, 1000], doc: How much it magnifies.}
      modifiers:
        - layerEffect:
            shader: built-in
            args: [touch, "sqrt(max(0, maxDistance) * size.width * size.height)", zoomFactor]
      """,
    shader: """
      [[stitchable]] half4 loupe(float2 position, SwiftUI::Layer layer, float2 centre, float radius, float zoom) {
        float beyond = distance(position, centre) - radius;
        half4 outside = layer.sample(position);
        // A soft shadow lifts the glass off the picture.
        outside.rgb *= half(1 - 0.25 * smoothstep(0.12 * radius + 0.01, 0.0, beyond));
        return mix(layer.sample(centre + (position - centre) / zoom), outside, half(saturate(beyond + 0.5)));
      }
      """)
}
