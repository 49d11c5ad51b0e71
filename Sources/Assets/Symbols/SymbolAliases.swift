/// The nearest Bootstrap icon to each SF Symbols name. What a rule in `SymbolNames` finds needs no entry.
let symbolAliases: [String: String] = wordTable(
  """
  123: numbers textformat.123
  activity: waveform.path.ecg
  alarm: alarm.waves.left.and.right deskclock
  align-bottom: align.vertical.bottom
  align-center: align.horizontal.center
  align-end: align.horizontal.right
  align-middle: align.vertical.center
  align-start: align.horizontal.left
  align-top: align.vertical.top
  app-indicator: app.badge
  apple: apple.logo applelogo
  archive: archivebox
  arrow-90deg-down: arrow.turn.left.down arrow.uturn.down
  arrow-90deg-left: arrow.turn.up.left arrow.uturn.backward arrow.uturn.left
  arrow-90deg-right: arrow.turn.up.right arrow.uturn.forward arrow.uturn.right
  arrow-90deg-up: arrow.turn.left.up arrow.uturn.up
  arrow-clockwise: arrow.trianglehead.clockwise arrow.trianglehead.clockwise.rotate.90 goforward
  arrow-counterclockwise: arrow.circlepath arrow.trianglehead.counterclockwise
  arrow-counterclockwise: arrow.trianglehead.counterclockwise.rotate.90 gobackward
  arrow-down: arrowshape.down
  arrow-down-circle: arrowshape.down.circle
  arrow-down-square: arrow.down.app
  arrow-down-up: arrow.up.and.down arrow.up.arrow.down
  arrow-left: arrowshape.left
  arrow-left-circle: arrowshape.left.circle
  arrow-left-right: arrow.left.and.right arrow.left.arrow.right arrow.right.arrow.left
  arrow-repeat: arrow.2.circlepath arrow.triangle.2.circlepath arrow.trianglehead.2.clockwise
  arrow-repeat: arrow.trianglehead.2.clockwise.rotate.90 arrow.trianglehead.2.counterclockwise
  arrow-repeat: arrow.trianglehead.2.counterclockwise.rotate.90
  arrow-return-left: arrow.turn.down.left return return.left
  arrow-return-right: arrow.turn.down.right return.right
  arrow-right: arrowshape.right
  arrow-right-circle: arrowshape.right.circle
  arrow-up: arrowshape.up
  arrow-up-circle: arrowshape.up.circle
  arrow-up-right: line.diagonal.arrow
  arrow-up-right-square: arrow.up.forward.app
  arrows-angle-contract: arrow.down.right.and.arrow.up.left arrow.up.right.and.arrow.down.left
  arrows-angle-expand: arrow.down.left.and.arrow.up.right arrow.up.left.and.arrow.down.right
  arrows-collapse: arrow.down.and.line.horizontal.and.arrow.up rectangle.compress.vertical
  arrows-expand: arrow.up.and.line.horizontal.and.arrow.down rectangle.expand.vertical
  arrows-move: arrow.up.and.down.and.arrow.left.and.right
  aspect-ratio: aspectratio
  award: medal rosette
  back: rectangle.on.rectangle square.on.square
  backspace: delete.backward delete.left
  backspace-reverse: delete.forward delete.right
  badge-3d: view.3d
  badge-4k: 4k.tv
  badge-cc: captions.bubble
  bag-dash: bag.badge.minus
  bag-plus: bag.badge.plus
  bandaid: bandage
  bank: building.columns
  bar-chart: chart.bar
  bar-chart-line: chart.bar.xaxis chart.bar.xaxis.ascending
  battery: battery.0 battery.0percent
  battery-charging: battery.100.bolt battery.100percent.bolt
  battery-full: battery.100 battery.100percent
  battery-half: battery.50 battery.50percent
  blockquote-left: text.quote
  book: book.pages magazine
  boombox: radio
  border-all: rectangle.split.2x2 square.split.2x2 squareshape.split.2x2
  bounding-box-circles: squareshape.controlhandles.on.squareshape.controlhandles
  box: cube cube.transparent
  box-arrow-in-down: square.and.arrow.down square.and.arrow.down.on.square tray.and.arrow.down
  box-arrow-right: rectangle.portrait.and.arrow.forward rectangle.portrait.and.arrow.right
  box-arrow-up: square.and.arrow.up square.and.arrow.up.on.square tray.and.arrow.up
  box-seam: cube.box shippingbox
  braces: curlybraces ellipsis.curlybraces
  bricks: firewall
  briefcase: case latch.2.case suitcase
  brightness-alt-high: sun.and.horizon sun.horizon
  brightness-low: sun.min
  broadcast: dot.radiowaves.left.and.right
  broadcast-pin: antenna.radiowaves.left.and.right
  brush: paintbrush paintbrush.pointed
  bug: ant ladybug
  buildings: building.2
  bullseye: dot.scope scope target
  bus-front: bus bus.doubledecker
  calendar-check: calendar.badge.checkmark
  calendar-minus: calendar.badge.minus
  calendar-plus: calendar.badge.plus
  calendar-range: calendar.day.timeline.left calendar.day.timeline.right
  camera-reels: movieclapper
  camera-video: video
  camera-video-off: video.slash
  capsule: pill
  capsule-pill: pills
  car-front: car
  card-image: photo.artframe
  card-list: list.bullet.rectangle list.dash.header.rectangle
  card-text: note.text
  caret-down: arrowtriangle.down
  caret-down-square: arrowtriangle.down.square
  caret-left: arrowtriangle.left
  caret-left-square: arrowtriangle.left.square
  caret-right: arrowtriangle.right
  caret-right-square: arrowtriangle.right.square play.square
  caret-up: arrowtriangle.up
  caret-up-square: arrowtriangle.up.square
  cart-dash: cart.badge.minus
  cart-plus: cart.badge.plus
  cash: banknote
  cast: airplay.video airplayvideo
  chat: message
  chat-dots: bubble.left.and.bubble.right bubble.left.and.text.bubble.right ellipsis.message
  chat-left: bubble.left
  chat-left-dots: ellipses.bubble ellipsis.bubble
  chat-left-quote: quote.bubble
  chat-left-text: text.bubble
  chat-right: bubble.right
  chat-square: bubble bubble.middle.bottom
  check-circle: checkmark.circle
  check-lg: checkmark
  check-square: checkmark.app checkmark.rectangle checkmark.square
  chevron-double-left: chevron.left.2
  chevron-double-right: chevron.right.2
  chevron-expand: chevron.up.chevron.down
  circle: circlebadge poweroff
  circle-half: circle.lefthalf.fill circle.lefthalf.filled
  clipboard: doc.on.clipboard
  clipboard-data: list.bullet.clipboard list.clipboard
  clock-history: clock.arrow.2.circlepath clock.arrow.circlepath clock.arrow.trianglehead.counterclockwise.rotate.90
  cloud: icloud
  cloud-check: checkmark.icloud
  cloud-download: icloud.and.arrow.down
  cloud-lightning: cloud.bolt
  cloud-lightning-rain: cloud.bolt.rain
  cloud-rain-heavy: cloud.heavyrain
  cloud-slash: icloud.slash
  cloud-upload: icloud.and.arrow.up
  clouds: smoke
  code-slash: chevron.left.forwardslash.chevron.right chevron.left.slash.chevron.right
  coin: dollarsign.circle
  collection: rectangle.stack square.stack
  collection-play: film.stack play.rectangle.on.rectangle play.square.stack
  columns-gap: rectangle.3.group rectangle.3.offgrid
  compass: location.north.circle safari
  controller: gamecontroller
  credit-card: creditcard creditcard.and.123
  crop: crop.rotate
  cup: mug
  cup-hot: cup.and.heat.waves cup.and.saucer
  cup-straw: takeoutbag.and.cup.and.straw
  currency-bitcoin: bitcoinsign
  currency-dollar: dollarsign
  currency-euro: eurosign
  currency-pound: sterlingsign
  currency-rupee: indianrupeesign
  currency-yen: chineseyuanrenminbisign yensign
  cursor: cursorarrow cursorarrow.click location pointer.arrow
  cursor-text: character.cursor.ibeam text.cursor
  dash-circle: minus.circle
  dash-lg: minus
  dash-square: minus.rectangle minus.square
  database: cylinder cylinder.split.1x2
  diagram-3: flowchart
  diamond: rhombus
  diamond-half: diamond.lefthalf.filled
  dice-1: die.face.1
  dice-2: die.face.2
  dice-3: die.face.3
  dice-4: die.face.4
  dice-5: dice die.face.5
  dice-6: die.face.6
  disc: opticaldisc
  display: desktopcomputer
  distribute-horizontal: distribute.horizontal.center
  distribute-vertical: distribute.vertical.center
  door-closed: door.left.hand.closed door.right.hand.closed
  door-open: door.left.hand.open door.right.hand.open
  download: arrow.down.to.line
  droplet: drop
  droplet-half: drop.halffull
  ear: ear.and.waveform ear.badge.waveform hearingdevice.ear
  earbuds: airpods airpods.gen3 airpods.gen4 airpods.pro airpodspro beats.earphones earpods
  emoji-smile: face.smiling smiley
  emoji-smile-fill: face.smiling.inverse
  envelope: mail
  eraser: eraser.line.dashed
  ev-front: bolt.car
  ev-station: ev.charger
  exclamation-circle: exclamationmark.circle
  exclamation-lg: exclamationmark
  exclamation-octagon: exclamationmark.octagon
  exclamation-square: exclamationmark.square
  exclamation-triangle: exclamationmark.triangle
  explicit: e.square
  eyedropper: eyedropper.full eyedropper.halffull
  fan: fan.desk fanblades
  fast-forward: forward
  fast-forward-circle: forward.circle
  file: rectangle.portrait
  file-bar-graph: chart.bar.doc.horizontal chart.bar.horizontal.page
  file-check: checkmark.rectangle.portrait
  file-earmark: doc
  file-earmark-arrow-down: arrow.down.doc
  file-earmark-arrow-up: arrow.up.doc doc.badge.arrow.up
  file-earmark-lock: lock.doc
  file-earmark-plus: doc.badge.plus
  file-earmark-richtext: doc.richtext
  file-earmark-text: doc.text
  file-earmark-zip: doc.zipper
  file-minus: minus.rectangle.portrait
  file-person: person.crop.artframe
  file-plus: plus.rectangle.portrait
  file-richtext: doc.text.image richtext.page text.rectangle.page
  file-text: doc.plaintext list.bullet.rectangle.portrait text.page
  file-x: xmark.rectangle.portrait
  file-zip: zipper.page
  files: doc.on.doc
  filter: line.3.horizontal.decrease line.horizontal.3.decrease
  filter-circle: line.3.horizontal.decrease.circle line.horizontal.3.decrease.circle
  fingerprint: touchid
  fire: flame
  flower1: camera.macro
  folder-minus: folder.badge.minus
  folder-plus: folder.badge.plus
  fonts: textformat
  forward: arrowshape.turn.up.right
  fuel-pump: fuelpump
  fullscreen: viewfinder viewfinder.rectangular
  gear: gearshape
  gear-wide-connected: gearshape.2
  geo-alt: mappin mappin.circle
  gift: app.gift giftcard
  globe2: network
  graph-down-arrow: chart.line.downtrend.xyaxis
  graph-up: chart.xyaxis.line
  graph-up-arrow: chart.line.uptrend.xyaxis
  grid: circle.grid.2x2 rectangle.grid.2x2 square.grid.2x2
  grid-3x2-gap: rectangle.grid.3x2 square.grid.3x2
  grid-3x3: rectangle.split.3x3 squareshape.split.3x3
  grid-3x3-gap: circle.grid.3x3 square.grid.3x3
  hand-index: hand.point.up hand.point.up.left
  hand-index-thumb: hand.draw hand.tap
  hand-thumbs-down: hand.thumbsdown
  hand-thumbs-up: hand.thumbsup
  hash: number
  hdd: externaldrive internaldrive opticaldiscdrive xserve
  hdd-network: externaldrive.connected.to.line.below
  hdd-rack: server.rack
  headphones: airpods.max airpodsmax beats.headphones headphones.over.ear
  headset-vr: vision.pro visionpro
  heart-pulse: bolt.heart
  hexagon-half: hexagon.lefthalf.filled
  hourglass-bottom: hourglass.bottomhalf.fill hourglass.bottomhalf.filled
  hourglass-top: hourglass.tophalf.fill hourglass.tophalf.filled
  house: homekit
  image: photo
  image-alt: mountain.2
  images: photo.on.rectangle photo.on.rectangle.angled photo.stack
  inbox: tray tray.full
  inboxes: tray.2
  input-cursor-text: rectangle.and.pencil.and.ellipsis
  journal: book.closed
  journal-text: menucard text.book.closed
  journals: books.vertical
  joystick: arcade.stick arcade.stick.console
  justify: text.justify
  justify-left: text.justify.left text.justifyleft
  justify-right: text.justify.right text.justifyright
  key: key.horizontal
  lamp: lamp.table
  laptop: laptopcomputer macbook macbook.gen1 macbook.gen2
  layers: square.2.layers.3d square.2.stack.3d
  layout-sidebar: sidebar.left
  layout-sidebar-inset: rectangle.leadingthird.inset.filled rectangle.leftthird.inset.filled sidebar.squares.left
  layout-sidebar-inset-reverse: rectangle.rightthird.inset.filled rectangle.trailingthird.inset.filled
  layout-sidebar-inset-reverse: sidebar.squares.right
  layout-sidebar-reverse: sidebar.right
  layout-split: rectangle.split.2x1 square.split.2x1
  layout-three-columns: rectangle.split.3x1
  life-preserver: lifepreserver
  lightbulb: lightbulb.led lightbulb.max lightbulb.min
  lightbulb-off: lightbulb.slash
  lightning-charge: bolt
  list: line.3.horizontal line.horizontal.3
  list-check: checklist checklist.checked text.badge.checkmark
  list-nested: list.bullet.indent
  list-ol: list.number
  list-stars: list.star text.badge.star
  list-task: checklist.unchecked
  list-ul: list.bullet list.dash list.triangle
  magic: wand.and.outline wand.and.rays wand.and.rays.inverse wand.and.sparkles wand.and.sparkles.inverse wand.and.stars
  magic: wand.and.stars.inverse
  megaphone: horn horn.blast
  memory: memorychip
  mic: music.mic
  mic-mute: mic.slash
  moisture: humidity
  moon: powersleep
  mortarboard: graduationcap
  mouse: computermouse magicmouse
  music-note-beamed: music.quarternote.3
  music-player: ipod
  octagon-half: octagon.lefthalf.filled
  outlet: poweroutlet.type.b
  p-circle: parkingsign.circle
  p-square: parkingsign.square
  palette: paintpalette
  palette2: swatchpalette
  paragraph: paragraphsign
  patch-check: checkmark.seal
  pause-btn: pause.rectangle
  peace: peacesign
  pen: highlighter
  pencil: applepencil pencil.and.scribble pencil.line
  pencil-square: square.and.pencil
  pentagon-half: pentagon.lefthalf.filled
  people: figure.2 person.2 person.3 person.3.sequence person.and.person
  person-add: person.crop.circle.badge.plus
  person-badge: lanyardcard
  person-bounding-box: faceid person.fill.viewfinder
  person-check: person.badge.shield.checkmark person.crop.circle.badge.checkmark
  person-check-fill: person.fill.checkmark
  person-circle: person.crop.circle
  person-dash: person.badge.minus person.crop.circle.badge.minus
  person-exclamation: person.crop.circle.badge.exclamationmark
  person-lock: person.badge.key
  person-plus: person.badge.plus
  person-square: person.crop.square
  person-vcard: person.text.rectangle
  person-video: person.crop.rectangle
  person-x: person.crop.circle.badge.xmark
  person-x-fill: person.fill.xmark
  phone: iphone iphone.gen1 iphone.gen2 iphone.gen3 iphone.homebutton ipodtouch smartphone
  phone-landscape: iphone.gen1.landscape iphone.gen2.landscape iphone.gen3.landscape iphone.homebutton.landscape
  phone-landscape: iphone.landscape
  phone-vibrate: iphone.gen1.radiowaves.left.and.right iphone.gen2.radiowaves.left.and.right
  phone-vibrate: iphone.gen3.radiowaves.left.and.right iphone.radiowaves.left.and.right
  pie-chart: chart.pie
  pin-map: mappin.and.ellipse
  pip: pip.enter pip.exit rectangle.inset.bottomright.filled
  play-btn: play.display play.rectangle play.tv
  playstation: logo.playstation playstation.logo
  plug: powercord powerplug powerplug.portrait
  plus-slash-minus: plus.forwardslash.minus plusminus
  plus-square: plus.app plus.rectangle
  plus-square-dotted: plus.square.dashed
  power: togglepower
  printer: faxmachine printer.dotmatrix
  projector: videoprojector
  puzzle: puzzlepiece puzzlepiece.extension
  qr-code: qrcode
  qr-code-scan: qrcode.viewfinder
  question-circle: questionmark.circle
  question-diamond: questionmark.diamond
  question-lg: questionmark
  question-square: questionmark.app questionmark.app.dashed questionmark.square questionmark.square.dashed
  quote: quote.opening
  reception-4: cellularbars
  record-circle: circle.inset.filled dot.circle inset.filled.circle largecircle.fill.circle smallcircle.fill.circle
  record-circle: smallcircle.filled.circle
  recycle: arrow.3.trianglepath
  repeat: arrow.2.squarepath arrow.rectanglepath
  reply: arrowshape.turn.up.left
  reply-all: arrowshape.turn.up.left.2
  rewind: backward
  rewind-circle: backward.circle
  router: wifi.router
  rulers: ruler
  sd-card: sdcard
  search: loupe magnifyingglass
  send: paperplane
  shield-check: checkmark.shield shield.lefthalf.filled.badge.checkmark
  shield-exclamation: exclamationmark.shield
  shield-fill-check: checkmark.shield.fill
  shield-fill-exclamation: exclamationmark.shield.fill
  shield-fill-x: xmark.shield.fill
  shield-lock: lock.shield
  shield-shaded: shield.lefthalf.fill shield.lefthalf.filled
  shield-slash: shield.lefthalf.filled.slash
  shield-x: xmark.shield
  shop: storefront
  signpost: signpost.right
  signpost-2: signpost.right.and.left
  sim: simcard
  skip-backward: backward.end.alt
  skip-end: forward.end forward.frame
  skip-end-circle: forward.end.circle
  skip-forward: forward.end.alt
  skip-start: backward.end backward.frame
  skip-start-circle: backward.end.circle
  slash-circle: circle.slash nosign
  slash-lg: line.diagonal
  slash-square: square.slash
  sliders: slider.horizontal.3
  sliders2-vertical: slider.vertical.3
  smartwatch: applewatch applewatch.watchface
  snow: snowflake
  soundwave: waveform waveform.low waveform.mid waveform.path
  speaker: hifispeaker
  speedometer: gauge gauge.medium gauge.with.dots.needle.bottom.50percent gauge.with.needle
  speedometer2: gauge.high gauge.open.with.lines.needle.33percent gauge.with.dots.needle.100percent
  speedometer2: gauge.with.dots.needle.33percent gauge.with.dots.needle.50percent gauge.with.dots.needle.67percent
  spellcheck: textformat.abc.dottedunderline textformat.characters.dottedunderline
  square: squareshape
  square-fill: app.fill squareshape.fill
  square-half: square.lefthalf.fill square.lefthalf.filled
  stack: square.3.layers.3d square.3.stack.3d square.stack.3d.up
  star-half: star.leadinghalf.fill star.leadinghalf.filled star.lefthalf.fill
  stars: sparkle sparkles
  sticky: note
  stopwatch: timer
  subscript: textformat.subscript
  sun: sun.max
  superscript: textformat.superscript
  symmetry-horizontal: arrow.up.and.down.righttriangle.up.righttriangle.down
  symmetry-vertical: arrow.left.and.right.righttriangle.left.righttriangle.right flip.horizontal
  table: tablecells
  tablet: ipad ipad.gen1 ipad.gen2 ipad.homebutton
  tablet-landscape: ipad.gen1.landscape ipad.gen2.landscape ipad.homebutton.landscape ipad.landscape
  telephone: phone
  telephone-forward: phone.arrow.right
  telephone-inbound: phone.arrow.down.left
  telephone-outbound: phone.arrow.up.right
  telephone-plus: phone.badge.plus
  terminal: apple.terminal
  text-center: text.aligncenter
  text-indent-left: increase.indent
  text-indent-right: decrease.indent
  text-left: text.alignleft
  text-right: text.alignright
  textarea-t: character.textbox textbox
  thermometer-half: medical.thermometer thermometer.medium thermometer.variable
  thermometer-snow: thermometer.snowflake thermometer.snowlake
  three-dots: ellipsis
  toggles: switch.2
  tools: wrench.and.screwdriver
  train-front: tram
  train-lightrail-front: lightrail
  triangle: triangleshape
  triangle-half: triangle.lefthalf.fill triangle.lefthalf.filled
  tropical-storm: tropicalstorm
  truck: box.truck truck.box
  tv: tv.inset.filled
  type: textformat.alt textformat.size
  type-bold: bold
  type-italic: italic
  type-strikethrough: strikethrough
  type-underline: underline
  umbrella: beach.umbrella
  universal-access: figure figure.arms.open
  universal-access-circle: accessibility
  unlock: lock.open
  upc: barcode
  upc-scan: barcode.viewfinder
  upload: arrow.up.to.line
  vector-pen: pencil.tip
  view-stacked: rectangle.grid.1x2
  virus: microbe
  voicemail: recordingtape
  volume-down: speaker.1 speaker.wave.1
  volume-mute: speaker.slash
  volume-off: speaker
  volume-up: speaker.2 speaker.3 speaker.wave.2 speaker.wave.3
  wallet2: wallet.bifold wallet.pass
  watch: watch.analog
  water: water.waves
  webcam: web.camera
  wifi-off: wifi.slash
  window: macwindow menubar.rectangle
  window-desktop: menubar.dock.rectangle
  window-dock: dock.rectangle
  window-plus: macwindow.badge.plus
  window-sidebar: uiwindow.split.2x1
  window-stack: macwindow.on.rectangle
  x-circle: multiply.circle xmark.circle
  x-diamond: xmark.diamond
  x-lg: multiply xmark
  x-octagon: xmark.octagon
  x-square: clear multiply.square xmark.app xmark.rectangle xmark.square
  xbox: logo.xbox xbox.logo
  zoom-in: plus.magnifyingglass
  zoom-out: minus.magnifyingglass
  """)
