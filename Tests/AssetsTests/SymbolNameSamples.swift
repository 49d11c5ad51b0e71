/// Real SF Symbols names: those that a sample of public SwiftUI projects uses, and then the simplest.
let sampleSymbolNames: [String] = """
  0.circle 0.circle.fill 0.square 0.square.fill 1.circle 1.circle.fill 1.square 1.square.fill 2.circle 2.circle.fill
  2.square 2.square.fill 3.circle 3.circle.fill 3.square 3.square.fill 4.circle 4.circle.fill 4.square 4.square.fill
  4k.tv 4k.tv.fill 5.circle 5.circle.fill 5.square 5.square.fill 6.circle 6.circle.fill 6.square 6.square.fill 7.circle
  7.circle.fill 7.square 7.square.fill 8.circle 8.circle.fill 8.square 8.square.fill 9.circle 9.circle.fill 9.square
  9.square.fill accessibility accessibility.fill airplane airplay.video airplayvideo airpods airpods.gen3 airpods.gen4
  airpods.max airpods.pro airpodsmax airpodspro alarm alarm.fill alt ant ant.fill antenna.radiowaves.left.and.right app
  app.badge app.badge.fill app.fill app.gift app.gift.fill apple.logo apple.terminal applelogo applepencil applewatch
  applewatch.watchface arcade.stick archivebox archivebox.fill arrow.backward arrow.circlepath arrow.clockwise
  arrow.counterclockwise arrow.down arrow.down.app arrow.down.circle arrow.down.circle.fill arrow.down.doc
  arrow.down.left arrow.down.right arrow.forward arrow.left arrow.left.arrow.right arrow.left.arrow.right.circle
  arrow.left.arrow.right.circle.fill arrow.left.circle arrow.left.square.fill arrow.rectanglepath arrow.right
  arrow.right.arrow.left arrow.right.circle arrow.right.circle.fill arrow.right.square.fill arrow.triangle.2.circlepath
  arrow.trianglehead.2.clockwise arrow.trianglehead.2.clockwise.rotate.90
  arrow.trianglehead.2.counterclockwise.rotate.90 arrow.up arrow.up.arrow.down arrow.up.arrow.down.circle
  arrow.up.circle arrow.up.circle.fill arrow.up.doc arrow.up.forward arrow.up.left arrow.up.right arrow.up.right.circle
  arrow.up.right.square arrow.up.square arrow.uturn.backward arrow.uturn.backward.circle
  arrow.uturn.backward.circle.fill arrow.uturn.down arrow.uturn.forward arrow.uturn.left arrow.uturn.up
  arrowshape.backward arrowshape.down arrowshape.forward arrowshape.left arrowshape.right arrowshape.turn.up.left
  arrowshape.turn.up.right arrowshape.up arrowtriangle.backward arrowtriangle.backward.fill arrowtriangle.down
  arrowtriangle.down.fill arrowtriangle.forward arrowtriangle.left arrowtriangle.right arrowtriangle.up aspectratio
  aspectratio.fill asterisk at backward backward.circle backward.end backward.end.alt backward.end.fill backward.fill
  backward.frame bag bag.badge.minus bag.badge.plus bag.fill bag.fill.badge.plus balloon balloon.fill bandage
  bandage.fill banknote banknote.fill barcode barcode.viewfinder basket basket.fill battery.0 battery.0percent
  battery.100 battery.100.bolt battery.100percent battery.50 battery.50percent beach.umbrella beats.earphones
  beats.headphones bell bell.circle bell.circle.fill bell.fill bell.slash bell.slash.fill bicycle binoculars
  binoculars.fill bitcoinsign bold bolt bolt.car bolt.car.fill bolt.fill bolt.heart bolt.heart.fill book book.closed
  book.fill book.pages book.pages.fill bookmark bookmark.circle.fill bookmark.fill bookmark.square.fill books.vertical
  books.vertical.fill box.truck box.truck.fill briefcase briefcase.fill bubble bubble.fill bubble.left bubble.right
  building building.2 building.2.fill building.columns building.columns.fill building.fill bus bus.doubledecker bus.fill
  c.circle c.circle.fill c.square c.square.fill calendar calendar.badge.checkmark calendar.badge.plus camera camera.fill
  camera.macro capslock capslock.fill capsule captions.bubble car car.circle.fill car.fill cart cart.badge.minus
  cart.badge.plus cart.circle cart.fill case case.fill cellularbars character.cursor.ibeam character.textbox chart.bar
  chart.bar.doc.horizontal.fill chart.bar.fill chart.bar.xaxis chart.line.downtrend.xyaxis chart.line.uptrend.xyaxis
  chart.pie chart.pie.fill checklist checklist.checked checklist.unchecked checkmark checkmark.app checkmark.circle
  checkmark.circle.fill checkmark.icloud checkmark.rectangle checkmark.seal checkmark.seal.fill checkmark.shield
  checkmark.shield.fill checkmark.square checkmark.square.fill chevron.backward chevron.down chevron.forward
  chevron.left chevron.left.2 chevron.left.circle chevron.right chevron.right.2 chevron.right.circle chevron.up
  chevron.up.chevron.down chineseyuanrenminbisign circle circle.fill circle.grid.2x2 circle.grid.2x2.fill
  circle.grid.3x3 circle.lefthalf.fill circle.lefthalf.filled circle.slash circle.square circlebadge circlebadge.fill
  clear clear.fill clipboard clipboard.fill clock clock.arrow.circlepath
  clock.arrow.trianglehead.counterclockwise.rotate.90 clock.fill cloud cloud.bolt cloud.bolt.fill cloud.bolt.rain
  cloud.drizzle cloud.drizzle.circle.fill cloud.fill cloud.fog cloud.fog.fill cloud.hail cloud.hail.fill cloud.heavyrain
  cloud.moon cloud.moon.fill cloud.rain cloud.rain.fill cloud.sleet cloud.snow cloud.snow.fill cloud.sun cloud.sun.fill
  command computermouse computermouse.fill cone cpu cpu.fill creditcard creditcard.fill crop crop.rotate cube cube.box
  cube.box.fill cube.fill cube.transparent cup.and.saucer cup.and.saucer.fill curlybraces cursorarrow cursorarrow.click
  cylinder cylinder.fill decrease.indent delete.backward delete.forward delete.left delete.right deskclock
  deskclock.fill desktopcomputer diamond diamond.fill dice dice.fill die.face.1 die.face.2 die.face.3 die.face.4
  die.face.5 die.face.6 display distribute.horizontal distribute.vertical doc doc.badge.plus doc.fill doc.on.clipboard
  doc.on.doc doc.plaintext doc.richtext doc.text doc.text.fill doc.text.image doc.zipper dock.rectangle document
  document.fill document.on.clipboard document.on.document dollarsign dollarsign.circle dollarsign.circle.fill
  dot.radiowaves.left.and.right dot.scope dpad dpad.fill drop drop.fill drop.halffull e.square e.square.fill ear
  ear.fill earbuds earpods eject eject.fill ellipses.bubble ellipsis ellipsis.bubble ellipsis.circle
  ellipsis.circle.fill ellipsis.curlybraces ellipsis.message envelope envelope.fill envelope.open eraser eraser.fill
  escape eurosign eurosign.circle.fill ev.charger ev.charger.fill exclamationmark exclamationmark.circle
  exclamationmark.circle.fill exclamationmark.octagon exclamationmark.shield exclamationmark.square
  exclamationmark.triangle exclamationmark.triangle.fill externaldrive externaldrive.connected.to.line.below
  externaldrive.fill eye eye.fill eye.slash eye.slash.fill eyedropper eyedropper.full eyedropper.halffull eyeglasses
  face.smiling faceid fan fan.desk fan.desk.fill fan.fill fanblades fanblades.fill faxmachine faxmachine.fill figure
  figure.2 film film.fill film.stack film.stack.fill firewall firewall.fill flag flag.fill flame flame.fill
  flip.horizontal flowchart flowchart.fill folder folder.badge.plus folder.fill forward forward.circle forward.end
  forward.end.alt forward.end.fill forward.fill forward.frame fuelpump fuelpump.fill gamecontroller gamecontroller.fill
  gauge gauge.high gauge.medium gauge.open.with.lines.needle.33percent gear gearshape gearshape.2 gearshape.fill gift
  gift.fill giftcard giftcard.fill globe globe.americas globe.americas.fill globe.asia.australia.fill globe.fill
  gobackward goforward graduationcap graduationcap.fill grid h.circle h.circle.fill h.square h.square.fill hammer
  hammer.fill hand.draw hand.draw.fill hand.point.up hand.tap hand.tap.fill hand.thumbsdown hand.thumbsdown.circle
  hand.thumbsup hand.thumbsup.circle handbag handbag.fill headphones headphones.circle headphones.circle.fill headset
  hearingdevice.ear heart heart.circle heart.fill hexagon hexagon.fill hifispeaker hifispeaker.fill highlighter homekit
  horn horn.blast horn.blast.fill horn.fill hourglass house house.fill house.slash humidity humidity.fill hurricane
  icloud icloud.fill icloud.slash increase.indent indianrupeesign infinity info info.circle info.circle.fill info.square
  info.square.fill internaldrive internaldrive.fill ipad ipad.gen1 ipad.gen2 ipad.homebutton ipad.landscape iphone
  iphone.gen1 iphone.gen2 iphone.gen3 iphone.homebutton iphone.landscape ipod ipodtouch italic key key.fill
  key.horizontal keyboard keyboard.fill ladybug ladybug.fill lamp.table lamp.table.fill lanyardcard lanyardcard.fill
  laptopcomputer latch.2.case lifepreserver lifepreserver.fill lightbulb lightbulb.fill lightbulb.led lightbulb.max
  lightbulb.max.fill lightbulb.min lightbulb.slash lightrail lightrail.fill line.3.horizontal line.3.horizontal.circle
  line.3.horizontal.decrease line.3.horizontal.decrease.circle line.3.horizontal.decrease.circle.fill line.diagonal
  line.horizontal.3 line.horizontal.3.decrease line.horizontal.3.decrease.circle link list.bullet
  list.bullet.clipboard.fill list.bullet.indent list.bullet.rectangle list.bullet.rectangle.fill list.clipboard
  list.clipboard.fill list.dash list.number list.star list.triangle location location.fill location.north.circle.fill
  lock lock.doc lock.doc.fill lock.document lock.fill lock.open lock.open.fill lock.shield lock.shield.fill
  logo.playstation logo.xbox loupe lungs lungs.fill macbook macbook.gen1 macbook.gen2 macwindow macwindow.on.rectangle
  magazine magazine.fill magicmouse magicmouse.fill magnifyingglass magnifyingglass.circle mail mail.fill map map.fill
  mappin mappin.and.ellipse mappin.circle mappin.circle.fill medal medal.fill medical.thermometer megaphone
  megaphone.fill memorychip memorychip.fill menubar.rectangle menucard menucard.fill message message.fill mic mic.fill
  mic.slash mic.slash.fill microbe microbe.fill microphone microphone.fill microphone.slash minus minus.circle
  minus.magnifyingglass minus.rectangle minus.square moon moon.fill moon.stars moon.stars.fill mountain.2
  mountain.2.fill movieclapper movieclapper.fill mug mug.fill multiply multiply.circle multiply.square music.mic
  music.microphone music.note music.note.list network newspaper newspaper.fill nosign note note.text number numbers
  octagon octagon.fill opticaldisc opticaldisc.fill opticaldiscdrive opticaldiscdrive.fill option p.circle p.circle.fill
  p.square p.square.fill paintbrush paintbrush.fill paintbrush.pointed paintbrush.pointed.fill paintpalette
  paintpalette.fill paperclip paperplane paperplane.circle.fill paperplane.fill paragraph paragraphsign
  parkingsign.circle parkingsign.square pause pause.circle pause.fill pause.rectangle pc peacesign pencil pencil.line
  pencil.tip pentagon pentagon.fill percent person person.2 person.2.fill person.3 person.3.fill person.badge.key.fill
  person.badge.plus person.badge.shield.checkmark person.circle person.circle.fill person.crop.artframe
  person.crop.circle person.crop.circle.badge.checkmark person.crop.circle.badge.minus person.crop.circle.fill
  person.crop.rectangle person.fill person.fill.badge.plus person.slash phone phone.fill photo photo.artframe photo.fill
  photo.on.rectangle photo.on.rectangle.angled photo.stack photo.stack.fill pill pill.fill pills pills.fill pin pin.fill
  pip pip.enter pip.exit pip.fill play play.circle play.circle.fill play.display play.fill play.rectangle
  play.rectangle.fill play.rectangle.on.rectangle play.square play.square.stack play.tv play.tv.fill playstation.logo
  plus plus.app plus.app.fill plus.circle plus.circle.fill plus.magnifyingglass plus.rectangle plus.square plusminus
  pointer.arrow power powercord powercord.fill poweroff powerplug powerplug.fill powerplug.portrait powersleep printer
  printer.dotmatrix printer.fill puzzlepiece puzzlepiece.extension puzzlepiece.fill qrcode qrcode.viewfinder
  questionmark questionmark.app questionmark.circle questionmark.circle.fill questionmark.diamond questionmark.square
  questionmark.square.dashed quote.bubble quote.opening r.circle r.circle.fill r.square r.square.fill radio radio.fill
  rainbow receipt receipt.fill record.circle record.circle.fill recordingtape rectangle.3.group rectangle.3.offgrid
  rectangle.3.offgrid.fill rectangle.fill.on.rectangle.fill rectangle.grid.1x2 rectangle.grid.1x2.fill
  rectangle.grid.2x2 rectangle.on.rectangle rectangle.portrait rectangle.portrait.and.arrow.forward
  rectangle.portrait.and.arrow.right rectangle.split.2x1 rectangle.stack rectangle.stack.fill repeat repeat.1 return
  return.left return.right rhombus rhombus.fill richtext.page rosette ruler ruler.fill safari safari.fill scissors
  scooter scope screwdriver screwdriver.fill sdcard sdcard.fill server.rack shield shield.fill shield.lefthalf.fill
  shield.lefthalf.filled shield.lefthalf.filled.badge.checkmark shield.slash shift shift.fill shippingbox
  shippingbox.fill shuffle sidebar.leading sidebar.left sidebar.right sidebar.trailing signpost.right simcard
  simcard.fill slash.circle slider.horizontal.3 slider.vertical.3 smartphone smiley smiley.fill smoke smoke.fill snow
  snowflake sparkle sparkles speaker speaker.1 speaker.1.fill speaker.2 speaker.2.fill speaker.3 speaker.3.fill
  speaker.fill speaker.slash speaker.slash.fill speaker.wave.1 speaker.wave.1.fill speaker.wave.2 speaker.wave.2.fill
  speaker.wave.3 speaker.wave.3.fill speedometer square square.2.layers.3d square.and.arrow.down
  square.and.arrow.down.fill square.and.arrow.up square.and.arrow.up.circle square.and.arrow.up.circle.fill
  square.and.arrow.up.fill square.and.pencil square.fill square.grid.2x2 square.grid.2x2.fill square.grid.3x2
  square.grid.3x3 square.on.square square.slash square.stack square.stack.3d.up square.stack.3d.up.fill
  square.stack.fill squareshape squareshape.fill star star.circle star.circle.fill star.fill sterlingsign stop
  stop.circle stop.circle.fill stop.fill stopwatch stopwatch.fill storefront storefront.fill strikethrough suit.club
  suit.club.fill suit.diamond suit.heart suit.heart.fill suit.spade suit.spade.fill suitcase suitcase.fill
  sun.and.horizon sun.horizon sun.horizon.fill sun.max sun.max.fill sun.min sun.min.fill sunglasses sunglasses.fill
  sunrise sunrise.fill sunset sunset.fill swatchpalette swatchpalette.fill switch.2 table table.fill tablecells
  tablecells.fill tag tag.fill target terminal terminal.fill text.aligncenter text.alignleft text.alignright
  text.badge.star text.book.closed text.bubble text.cursor text.document text.justify text.justifyleft text.justifyright
  text.page text.page.fill text.quote textbox textformat textformat.123 textformat.alt textformat.size
  textformat.subscript textformat.superscript thermometer thermometer.high thermometer.low thermometer.medium
  thermometer.snowflake thermometer.sun thermometer.variable ticket ticket.fill timer togglepower tornado touchid tram
  tram.fill translate trash trash.circle trash.circle.fill trash.fill trash.square tray tray.2 tray.2.fill tray.fill
  tray.full tray.full.fill tree tree.fill triangle triangle.fill triangleshape triangleshape.fill trophy trophy.fill
  tropicalstorm truck.box truck.box.fill tv tv.fill tv.inset.filled umbrella umbrella.fill underline video video.circle
  video.fill video.slash videoprojector videoprojector.fill view.3d viewfinder viewfinder.rectangular vision.pro
  vision.pro.fill visionpro visionpro.fill wallet.bifold wallet.pass wand.and.rays wand.and.stars watch.analog
  water.waves waveform waveform.low waveform.mid waveform.path waveform.path.ecg web.camera web.camera.fill wifi
  wifi.router wifi.slash wind wrench wrench.adjustable wrench.and.screwdriver wrench.fill x.circle x.circle.fill
  x.square x.square.fill xbox.logo xmark xmark.app xmark.app.fill xmark.circle xmark.circle.fill xmark.diamond
  xmark.octagon xmark.rectangle xmark.shield xmark.square xserve yensign zipper.page
  """.split(whereSeparator: \.isWhitespace).map(String.init)
