// The pages of a book of word searches. _book.py passes the book as JSON, so users' text is never read as markup.
// All lengths are numbers of points until they are placed.

#let book = json(bytes(sys.inputs.book))
#let text-width = book.page.width - book.page.gutter - book.page.margin
#let text-height = book.page.height - 2.25 * book.page.margin  // the foot is deeper, for the page number

#let largest-cell = 44
#let smallest-cell = 7  // its letter is about 4 points, the least that a press holds
#let smallest-key-cell = 4
#let largest-list-size = 14
#let smallest-list-size = 6
#let list-leading = 1.5
#let gap = text-width / 24

#set document(title: if book.puzzles.len() == 1 and book.puzzles.first().title != "" {
  book.puzzles.first().title
} else { "Word searches" })
#set text(font: book.fonts, size: 10pt, hyphenate: false, ligatures: false, top-edge: 0.7em, bottom-edge: 0em)
#set page(
  width: book.page.width * 1pt,
  height: book.page.height * 1pt,
  margin: (
    inside: book.page.gutter * 1pt,
    outside: book.page.margin * 1pt,
    top: book.page.margin * 1pt,
    bottom: 1.25 * book.page.margin * 1pt,
  ),
  numbering: "1",
)

// A line of text takes its direction from its first letter, as a paragraph does in Unicode.
#let starts-right-to-left = regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}\\p{Syriac}\\p{Thaana}\\p{Nko}]")
#let is-right-to-left(string) = string.contains(starts-right-to-left)
#let line-of(string, ..style) = text(dir: if is-right-to-left(string) { rtl } else { ltr }, ..style, string)

// A heading, centred. A long one is set smaller, and then wraps.
#let heading-of(string, size, width) = {
  let natural = measure(line-of(string, size: size * 1pt, weight: "bold")).width.pt()
  let fitted = size * calc.clamp(0.99 * width / calc.max(natural, 1), 0.6, 1)
  let unbroken = calc.max(0, ..string.split().map(word => measure(text(size: 1pt, weight: "bold", word)).width.pt()))
  let shown = if unbroken * fitted > width { string.clusters().join(sym.zws) } else { string }
  block(width: width * 1pt, align(center, line-of(shown, size: fitted * 1pt, weight: "bold")))
}

// An outline with round ends around the cells from one to another.
#let ring(row, col, last-row, last-col, cell) = {
  let (down, across) = (last-row - row, last-col - col)
  let length = calc.sqrt(down * down + across * across) * cell
  let thickness = cell * if down == 0 or across == 0 { 0.78 } else { 0.66 }  // diagonals are only 0.71 cells apart
  let shape = rect(
    width: (length + thickness) * 1pt,
    height: thickness * 1pt,
    radius: thickness / 2 * 1pt,
    stroke: calc.clamp(cell / 28, 0.4, 1.2) * 1pt,
  )
  // It turns about a point, since a box would be cut to the grid's width, and a diagonal may be longer.
  let centred = box(width: 0pt, height: 0pt, place(dx: -shape.width / 2, dy: -shape.height / 2, shape))
  place(
    dx: (col + last-col + 1) * cell / 2 * 1pt,
    dy: (row + last-row + 1) * cell / 2 * 1pt,
    rotate(if length == 0 { 0deg } else { calc.atan2(across, down) }, centred),
  )
}

// The grid. A key has the words ringed and in bold, and the other letters in grey.
#let board(puzzle, cell, solved) = {
  let (height, width) = (puzzle.grid.len(), puzzle.grid.first().len())
  let covered = (false,) * (height * width)
  for (row, col, last-row, last-col) in puzzle.lines {
    let steps = calc.max(calc.abs(last-row - row), calc.abs(last-col - col), 1)
    let step = calc.div-euclid((last-row - row) * width + last-col - col, steps)
    for at in range(steps + 1) { covered.at(row * width + col + at * step) = true }
  }
  // A cell's text is set once for each different one, and made smaller if it is too wide.
  let size = cell * if solved { 0.54 } else { 0.62 }
  let letter(string, ..style) = {
    let natural = measure(text(size: size * 1pt, ..style, string)).width.pt()
    let fitted = size * calc.min(1, 0.88 * cell / calc.max(natural, 1))
    box(width: cell * 1pt, height: cell * 1pt, align(center + horizon, text(size: fitted * 1pt, ..style, string)))
  }
  let distinct = puzzle.grid.flatten().dedup()
  let bold = distinct.map(each => (each, letter(each, weight: "bold"))).to-dict()
  let grey = if solved { distinct.map(each => (each, letter(each, fill: luma(45%)))).to-dict() } else { bold }
  block(width: width * cell * 1pt, height: height * cell * 1pt, {
    if "" not in distinct {
      let frame = (stroke: if solved { 0.6pt } else { 1.5pt }, outset: cell / 6 * 1pt, radius: cell / 4 * 1pt)
      place(rect(width: 100%, height: 100%, ..frame))
    }
    for (row, cells) in puzzle.grid.enumerate() {
      for (col, string) in cells.enumerate() {
        if string != "" {
          let letters = if covered.at(row * width + col) { bold } else { grey }
          place(dx: col * cell * 1pt, dy: row * cell * 1pt, letters.at(string))
        }
      }
    }
    if solved { for line in puzzle.lines { ring(..line, cell) } }
  })
}

// The side of a cell, if the grid and its frame are to fit in that room.
#let cell-for(puzzle, width, height) = calc.min(
  largest-cell,
  width / (puzzle.grid.first().len() + 0.5),
  height / (puzzle.grid.len() + 0.5),
)

// The words in columns, in the largest type that keeps them within a height.
#let word-list(words, height) = {
  let widest = calc.max(..words.map(word => measure(text(size: 1pt, word)).width.pt()))
  let size = largest-list-size
  let shape(size) = {
    let most = calc.floor((text-width + 1.5 * size) / ((widest + 1.5) * size))
    let wanted = calc.max(calc.min(4, calc.ceil(words.len() / 3)), calc.ceil(words.len() * list-leading * size / height))
    let rows = calc.ceil(words.len() / calc.max(1, calc.min(most, wanted)))
    if rows * list-leading * size > height { rows = calc.ceil(words.len() / calc.max(1, calc.min(most, wanted + 1))) }
    (rows: rows, fits: most > 0 and rows * list-leading * size <= height)
  }
  while size > smallest-list-size and not shape(size).fits { size -= 0.5 }
  let columns = words.chunks(shape(size).rows)
  let is-mirrored = words.all(is-right-to-left)
  let column(words) = stack(
    spacing: (list-leading - 0.7) * size * 1pt,
    ..words.map(word => align(if is-mirrored { right } else { left }, line-of(word, size: size * 1pt))),
  )
  let spare = (text-width - columns.len() * widest * size) / columns.len()
  grid(
    columns: columns.len(),
    column-gutter: calc.clamp(spare, 1.5 * size, 5 * size) * 1pt,
    ..(if is-mirrored { columns.rev() } else { columns }).map(column),
  )
}

#let name-of(puzzle, number) = if puzzle.title == "" { "Puzzle " + str(number) } else { puzzle.title }

#let puzzle-page(puzzle, number) = context {
  let title = heading-of(name-of(puzzle, number), calc.round(text-width / 19), text-width)
  let room = calc.max(1, text-height - measure(title).height.pt() - 2.8 * gap)
  // The list has what a grid of the page's full width leaves, but may claim a third from a tall one.
  let full-height = cell-for(puzzle, text-width, room) * (puzzle.grid.len() + 0.5)
  let words = word-list(puzzle.words, calc.max(room - full-height, room / 3))
  let cell = cell-for(puzzle, text-width, room - measure(words, width: text-width * 1pt).height.pt())
  if cell < smallest-cell {
    panic("puzzle " + str(number) + " would be too small to read; use a larger page, a smaller grid or less text")
  }
  align(center, stack(title, (1.3 * gap + cell / 4) * 1pt, board(puzzle, cell, false), (1.3 * gap + cell / 4) * 1pt, words))
}

// The columns and rows of keys that make them largest.
#let key-layout(puzzles, height) = {
  let layouts = range(1, book.keys_per_page + 1).map(columns => {
    let rows = calc.ceil(book.keys_per_page / columns)
    (columns: columns, width: (text-width - (columns - 1) * gap) / columns, height: (height - (rows - 1) * gap) / rows)
  })
  layouts.sorted(key: each => -puzzles.map(puzzle => cell-for(puzzle, each.width, each.height - 1.5 * gap)).sum()).first()
}

#let key(puzzle, number, width, height) = {
  // A puzzle's number is its page's.
  let name = if puzzle.title == "" { name-of(puzzle, number) } else { str(number) + ". " + puzzle.title }
  let title = heading-of(name, calc.clamp(width / 20, 8, 16), width)
  let cell = cell-for(puzzle, width, height - measure(title).height.pt() - gap / 2)
  if cell < smallest-key-cell {
    panic("the key of puzzle " + str(number) + " would be too small to read; put fewer keys on a page")
  }
  block(height: height * 1pt, align(center, stack(title, (gap / 2 + cell / 4) * 1pt, board(puzzle, cell, true))))
}

#for (number, puzzle) in book.puzzles.enumerate(start: 1) { page(puzzle-page(puzzle, number)) }

#if book.keys_per_page > 0 {
  let size = calc.round(text-width / 28)
  let (columns, width, height) = key-layout(book.puzzles, text-height - size - 1.5 * gap)
  for some in book.puzzles.enumerate(start: 1).chunks(book.keys_per_page) {
    page(context stack(
      spacing: 1.5 * gap * 1pt,
      heading-of("Answers", size, text-width),
      grid(
        columns: (width * 1pt,) * columns,
        gutter: gap * 1pt,
        ..some.map(((number, puzzle)) => key(puzzle, number, width, height)),
      ),
    ))
  }
}
