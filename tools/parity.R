# R's side of tools/parity.py.

page_examples <- function(packages, functions) {
  pages <- list()
  for (package in packages) for (rd in tools::Rd_db(package)) {
    tags <- vapply(rd, attr, "", "Rd_tag")
    aliases <- unlist(rd[tags == "\\alias"])
    if (!any(aliases %in% functions) || !any(tags == "\\examples")) next
    code <- utils::capture.output(tools::Rd2ex(rd, commentDonttest = TRUE))
    name <- paste0(package, "::", unlist(rd[tags == "\\name"]))
    pages[[name]] <- paste(c(sprintf("library(%s)", package), code), collapse = "\n")
  }
  unlist(pages)
}

# Whether from_r gives the value that rlike itself would hold.
is_portable <- function(x) {
  plain_class <- all(oldClass(x) %in% c("factor", "ordered", "data.frame", "table", "xtabs", "dist"))
  if (!plain_class || isS4(x) || is.raw(x) || !is.null(attr(x, "tsp"))) return(FALSE)
  if (typeof(x) != "list") return(is.null(x) || is.atomic(x))
  is.null(attr(x, "dim")) && all(vapply(x, is_portable, NA)) &&
    !(is.data.frame(x) && any(vapply(x, is.list, NA)))
}

# Of some names, those that are data sets in the attached packages or in `packages`.
data_sets <- function(names, packages) {
  homes <- c(lapply(grep("^package:(?!base)", search(), value = TRUE, perl = TRUE), as.environment),
             lapply(intersect(packages, .packages(TRUE)), function(p) getNamespaceInfo(p, "lazydata")))
  found <- list()
  for (name in names[nzchar(names)]) for (home in homes) {
    if (exists(name, home, inherits = FALSE) && is_portable(home[[name]])) found[[name]] <- home[[name]]
  }
  supplied <<- found
  as.character(names(found))
}
supplied <- list()
supplied_data <- function(name) supplied[[name]]

seen <- list()
changed_variables <- function() {
  now <- as.list(globalenv())
  is_new <- vapply(names(now), function(name) !name %in% names(seen) || !identical(now[[name]], seen[[name]]), NA)
  seen <<- now
  as.character(names(now)[is_new])
}

plots <- 0
setHook("plot.new", function() plots <<- plots + 1)
setHook("persp", function() plots <<- plots + 1)
options(device = function(...) grDevices::pdf(NULL, bg = "white"))
