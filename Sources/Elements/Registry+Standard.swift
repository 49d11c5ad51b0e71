import FlipbookScene

extension Registry {
  /// Every built-in element. The lists below follow the folders.
  package static let standard: Registry = Registry(
    [
      containers, leaves, anchors, text, explainers, paints, layoutModifiers, layeringModifiers, geometryModifiers,
      paintModifiers,
      motionModifiers, toolModifiers, shaders, components, effects, transitions, animations,
    ].flatMap { $0 })

  private static let containers: [any Element] = [
    Stack(axis: .horizontal), Stack(axis: .vertical), ZStack(), Grid(), ScrollView(), Flow(), ViewThatFits(),
    GeometryReader(),
  ]
  private static let leaves: [any Element] = [Spacer(), Divider(), SymbolView(), Image(), Video(), Lottie(), Emitter()]
  private static let anchors: [any Element] = [Arrow(), Highlight(), BuiltInDefinition.cursor, Camera()]
  private static let text: [any Element] = [
    Text(), TextOnPath(), Captions(), FontModifier(), TextSetting.alignment, TextSetting.lineLimit,
    TextSetting.lineSpacing,
    TextSetting.tracking, TextSetting.minimumScaleFactor, TextSetting.monospacedDigit, TextSetting.imageScale,
    TextSetting.language, TextSetting.underline, TextSetting.strikethrough,
    TextStroke(), TextRenderer(),
  ]

  private static let explainers: [any Element] = [
    Code(), Math(), Markdown(), TableView(), Diagram(), Chart(), MapView(),
  ]

  private static let shapes: [any ShapeElement] = [
    Rectangle(), RoundedRectangle(), Circle(), Ellipse(), Capsule(), PathShape(), Polyline(),
  ]
  private static let styles: [any StyleElement] = [
    ColorStyle(), LinearGradient(), RadialGradient(), AngularGradient(), MeshStyle(), ColorGradient(),
  ]
  /// Each of those shapes and styles is a view too.
  private static let paints: [any Element] =
    shapes.flatMap { [$0, ShapeView($0)] as [any Element] } + styles.flatMap { [$0, StyleView($0)] as [any Element] }
    + [Material(), ForegroundStyle()]

  private static let layoutModifiers: [any Element] = [
    FrameModifier(), Padding(), AspectRatio.given, AspectRatio.fit, AspectRatio.fill, FixedSize(), LayoutPriority(),
    Position(), ZIndex(), AlignmentGuide(),
  ]
  private static let layeringModifiers: [any Element] = [
    Layer.background, Layer.overlay, Border(), Mask(), Clip.toShape, Clip.toBounds, Clip.toCorners,
  ]
  private static let geometryModifiers: [any Element] = [
    Offset(), ScaleEffect(), RotationEffect(), Rotation3DEffect(), SkewEffect(),
  ]
  private static let paintModifiers: [any Element] = [
    Opacity(), Hidden(), Blur(), ShadowModifier(), BlendModeModifier(), CompositingGroup.compositing,
    CompositingGroup.drawing, ColorFilter.hueRotation, ColorFilter.saturation, ColorFilter.brightness,
    ColorFilter.contrast, ColorFilter.grayscale, ColorFilter.invert, ColorFilter.multiply,
  ]
  private static let motionModifiers: [any Element] = [
    TransitionModifier(), AnimationModifier(), MatchedGeometry(), GeometryGroup(), ContentTransition(),
  ]
  private static let toolModifiers: [any Element] = [Tag(), LintIgnore()]
  private static let shaders: [any Element] = [
    ShaderEffect.color, ShaderEffect.distortion, ShaderEffect.layer, ShaderStyle(), GLTransition(), PipelineView(),
  ]

  private static let components: [BuiltInDefinition] = [
    .barChart, .lineChart, .donutChart, .progressRing, .counter, .typewriter, .lowerThird, .titleCard, .kenBurns,
    .label, .waveform,
  ]
  private static let effects: [any Element] = [VanishEffect(), ColorLookup()] + writtenEffects
  private static let writtenEffects: [BuiltInDefinition] = [
    .pixelate, .wave, .colorShift, .invertColors, .ripple, .chromaticAberration, .vignette, .filmGrain, .gradientMap,
    .water, .emboss, .colorPlanes, .infrared, .whiteNoise, .loupe, .shimmer, .symbolEffect, .chromaKey,
  ]
  private static let transitions: [BuiltInDefinition] = [
    .opacity, .scale, .slide, .move, .push, .offset, .blurReplace, .identity, .blurFade, .iris, .textAppear,
    .dissolveShader, .pixellate, .swirl, .vanish, .wipe, .flip, .magicMove,
  ]

  private static let animations: [any Element] =
    CurveAnimation.all + [TimingCurve()] + SpringAnimation.all + SpringPreset.all + FixedAnimation.all
}
