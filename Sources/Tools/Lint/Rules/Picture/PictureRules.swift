/// The rules about what a viewer sees.
package let pictureRules: [any Rule] = [
  TruncatedText(), BrokenWord(), ClippedText(), TextOffCanvas(), CoveredText(), OverlappingText(), LowContrast(),
  SmallText(), BriefText(), NeverVisible(), EnlargedImage(), Flashing(), ShortSampleOffset(), DrawingFault.endlessLoop,
  DrawingFault.tooManyLayers, DrawingFault.tooMuchDust, DrawingFault.strayWrite, DrawingFault.tooMuchOverdraw,
]
