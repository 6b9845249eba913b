# R's side of bridge.py, beside the helpers of workspace.R.

SHARED_OPTIONS <- c("digits", "width", "scipen", "max.print", "useFancyQuotes", "contrasts")
# rlike follows only R's defaults for these.
FIXED_OPTIONS <- c("na.action", "OutDec")
mirrored <- character()

shared_options <- function() options()[SHARED_OPTIONS]
set_options <- function(values) options(lapply(values, function(x) if (is.numeric(x)) as.integer(x) else x))

is_unlike_rlike <- function() sink.number() > 0 ||
  !identical(lapply(options()[FIXED_OPTIONS], unname), lapply(before$options[FIXED_OPTIONS], unname))

has_package <- function(name) nzchar(system.file(package = name))

# The names that attached packages and data give. Of the packages that rlike stands in for, only
# the names that two of them share, as mclust and mvtnorm do dmvnorm.
masks <- function(stand_ins) {
  names_in <- function(places) as.character(unlist(lapply(which(places), function(at) ls(as.environment(at)))))
  is_added <- !search() %in% c(before$search, mirrored)
  is_stand_in <- search() %in% paste0("package:", stand_ins)
  own <- names_in(is_added & is_stand_in)
  c(names_in(is_added & !is_stand_in), own[duplicated(own)])
}

# An S4 generic made from one of R's functions treats plain values as that function does.
masking <- function(name, is_function) {
  found <- get(name, workspace)
  list(if (is.function(found) == is_function && !isS4(found)) list(found) else list(), is_plain(found))
}

# knitr asks a value how it is to be shown. A part of a web page, or a picture, is no text to print.
show_plainly <- show
show <- function(x) {
  has_method <- function(class) !is.null(utils::getS3method("knit_print", class, TRUE, asNamespace("knitr")))
  if (!is_knitting || !isNamespaceLoaded("knitr") || !any(vapply(class(x), has_method, NA))) return(show_plainly(x))
  if (inherits(x, c("htmlwidget", "knit_image_paths"))) return()
  shown <- withVisible(knitr::knit_print(x, options = knitr::opts_chunk$get()))
  is_text <- shown$visible && is.character(shown$value)
  if (is_text && !any(grepl("^\\s*(<|```\\{=html)", shown$value))) writeLines(shown$value)
}

# Repeats what Python has done, so that R has it too.
mirror <- function(code) {
  path <- search()
  ending <- run(code, FALSE)
  mirrored <<- c(mirrored, setdiff(search(), path))
  changes()
  ending
}

# Calls a function, or the one of a name. The arguments get names, which keep labels and calls short.
result <- NULL
call_with <- function(held, arguments, labels) guarded(function() {
  f <- held[[1]]
  known <- names(as.list(args(if (is.character(f)) get(f, workspace, mode = "function") else f)))
  labels <- ifelse(labels %in% known, labels, gsub("_", ".", sub("_$", "", labels), fixed = TRUE))
  names(arguments) <- sprintf("x%d", seq_along(arguments))
  parts <- lapply(names(arguments), function(name) {
    if (inherits(arguments[[name]], "rlike_empty")) quote(expr = )
    else if (identical(f, "$") && name == "x2") arguments[[name]] else as.name(name)
  })
  names(parts) <- labels
  given <- withVisible(eval(as.call(c(if (is.character(f)) as.name(f) else f, parts)), arguments, workspace))
  result <<- list(list(given$value), is_plain(given$value), given$visible)
})
last_result <- function() result
empty <- function() structure(list(), class = "rlike_empty")

# R draws on a device with no file, whose pages are recorded and then rendered for Python to show.
page <- list(device = 0, is_new = TRUE, length = 0)
pages <- list()
own_device <- 0

watch_figures <- function() {
  options(device = function(...) {
    grDevices::pdf(NULL)
    grDevices::dev.control("enable")
    page$device <<- 0
    own_device <<- grDevices::dev.cur()
  })
  setHook("before.plot.new", function() if (graphics::par("page")) turn_page())
  setHook("before.grid.newpage", turn_page)
}

forget_figures <- function() for (hook in c("before.plot.new", "before.grid.newpage")) setHook(hook, NULL, "replace")

# Under knitr a device is always open, which shows in what dev.off() prints.
is_knitting <- FALSE
as_knitr <- function() {
  if (!is_knitting) requireNamespace("knitr", quietly = TRUE)
  is_knitting <<- TRUE
  open_device()
}

open_device <- function() if (grDevices::dev.cur() == 1) getOption("device")()

turn_page <- function() {
  keep_page()
  open_device()
  page <<- list(device = grDevices::dev.cur(), is_new = TRUE, length = 0)
}

# A device that the script opened for a file records nothing.
keep_page <- function() {
  if (page$device != grDevices::dev.cur()) return()
  recorded <- grDevices::recordPlot()
  if (length(recorded[[1]]) %in% c(0, page$length)) return()
  pages[[length(pages) + 1]] <<- list(plot = recorded, is_new = page$is_new)
  page[c("is_new", "length")] <<- list(FALSE, length(recorded[[1]]))
}

drop_page <- function() {
  is_open <- grDevices::dev.list() == own_device & names(grDevices::dev.list()) == "pdf"
  if (any(is_open)) grDevices::dev.off(own_device)
  own_device <<- 0
}

# For each page drawn on since the last call, whether it is a new one.
waiting_pages <- function() {
  keep_page()
  vapply(pages, function(each) each$is_new, NA)
}

render_page <- function(path, inches, dpi) guarded(function() {
  recorded <- pages[[1]]$plot
  pages[[1]] <<- NULL
  current <- grDevices::dev.cur()
  state <- stream()
  grDevices::png(gsub("%", "%%", path), inches[1], inches[2], "in", res = dpi)
  on.exit({ grDevices::dev.off(); if (current > 1) grDevices::dev.set(current); set_stream(state) })
  grDevices::replayPlot(recorded)
})
