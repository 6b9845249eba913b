# Each section is a script of its own. It must print what R prints, and stop where R stops.

#### top level prints what is visible
x <- 5; x; (y <- x + 1); invisible(3); NULL; "a"; TRUE; 1e5; 100000L; 0.1 + 0.2
if (x > 9) 1
if (x > 1) "yes" else "no"
for (i in 1:2) i
{ 1; 2 }
(invisible(4))
z <- w <- 2; c(z, w)
3 -> v; v

#### functions return visibly or not
f <- function(x) invisible(x); f(1); (f(2)); y <- f(3); y
g <- function(x) { y <- x }; g(1); print(g(2))
h <- function(x) if (x > 0) x; h(1); h(-1); is.null(h(-1))
k <- function(x) { print(x) }; k(7)
m <- function(x) { if (x) return(invisible("hidden")); "shown" }; m(TRUE); m(FALSE)
n <- function(x) m(x); n(TRUE); n(FALSE)
p <- function() { y <- m(TRUE); y }; p()
q2 <- function() NULL; q2()
r <- function() for (i in 1:2) i; r()
s <- function() {}; s()
u <- function() return(); u()
twice <- function(fun, x) fun(fun(x)); twice(f, 1); twice(sqrt, 16)
do.call(f, list(1)); do.call("sum", list(1, 2))

#### assignment copies
x <- c(1, 2, 3); y <- x; y[1] <- 0; x; y
z <- x; x[2] <- 9; z
l <- list(a = x); x[1] <- -1; l$a
v <- l$a; v[3] <- 7; l$a
m <- l; m$a[1] <- 5; l$a; m$a
a <- b <- c(1, 2); a[1] <- 5; b
w <- if (TRUE) a else b; w[2] <- 0; a
for (e in l) e[1] <- 100
l
s <- x; for (i in s) s[2] <- i
s

#### a function cannot change its argument
f <- function(v) { v[1] <- 99; v }
x <- 1:3; f(x); x
same <- function(v) v; y <- same(x); y[1] <- 0L; x
keep <- function(v) { v; function() v }; g <- keep(x); x[2] <- 50L; g()
change <- function() { x[3] <- 0L; x }; change(); x
iris$Sepal.Length[1] <- 0; iris[1, 1]; data(iris); iris[1, 1]
d <- cars; d[1, 1] <- 0; cars[1, 1]

#### subscripts of vectors
x <- c(a = 1, b = 2, c = 3); x[-1]; x[0]; x[c(TRUE, FALSE)]; x["b"]; x[["b"]]; x[5]; x[]; x[NULL]; x[-(1:2)]
x[3:1]; x[0:2]; x[-1:-2]; x[NA]; x[2.9]; x[length(x)]
n <- 5; n[1]; n[2]; n[[1]]; "a"[1]; TRUE[1]; NULL[1]; NULL[[1]]; max(x)[1]
i <- 0; x[i]; for (i in 0:1) print(x[i])
e <- c(); x[1:length(e)]; x[e]

#### subscripts of matrices, lists and frames
m <- matrix(1:6, 2, dimnames = list(c("r", "s"), NULL)); m[1, ]; m[, 2]; m[1, , drop = FALSE]; m["s", 2:3]; m[[2, 2]]
keep <- FALSE; m[, 1, drop = keep]; m[, 1, drop = TRUE]; m[m > 2]; m[cbind(1:2, 2:3)]
l <- list(alpha = 1, beta = "x", shape = 3, copy = 4); l["alpha"]; l[["beta"]]; l$al; l$shape; l$copy; l$"beta"
for (name in c("alpha", "beta")) print(l[name])
pick <- function(x, i) x[i]; pick(l, "beta"); pick(1:3, 2); pick(5, 1); pick(NULL, 1)
is.null(l$gamma); length(l$gamma); l[["gamma"]]; l$alpha[1]
d <- data.frame(a = 1:2, b = c("u", "v")); d["a"]; d[["a"]]; d[2, "b"]; d[d$a > 1, ]

#### growing from nothing
x <- NULL; x[3] <- 1; x
y <- c(); for (i in 1:3) y[i] <- i^2; y
z <- 0; z[2] <- 5; z
s <- "a"; s[3] <- "c"; s
l <- NULL; l$a <- 1; l$b.c <- 2; l
k <- NULL; k[["p"]] <- 1:2; k
r <- list(); r$v <- c(r$v, 1); r$w[2] <- 3; r$deep$er <- "x"; r
r$v <- NULL; names(r)
t <- NULL; for (i in 1:2) t <- rbind(t, c(i, i)); t
v <- 1:2; v[2] <- list("a"); v
for (i in NULL) print(i)
for (i in 5) print(i)
for (i in "ab") print(i)

#### replacement functions
x <- 1:3; names(x) <- c("a", "b", "c"); names(x)[2] <- "z"; x
y <- 1:2; names(y)[1] <- "p"; y
m <- diag(2); diag(m) <- 3; colnames(m) <- c("u", "v"); rownames(m)[1:2] <- c("r", "s"); diag(m)[2] <- 0; m
d <- data.frame(g = factor(c("a", "b")), v = c(-1, 1)); levels(d$g)[1] <- "k"; d$v[d$v < 0] <- NA; d$n[2] <- 5; d
l <- list(list(1, 2)); l[[1]][[2]][2] <- 7; l
`second<-` <- function(x, value) { x[2] <- value; x }; second(x) <- 0L; x
attr(y, "unit") <- "cm"; attr(y, "unit")
a <- (x[1] <- 8L); a; `[<-`(x, 3, 1L); x

#### arithmetic on scalars
1 / 0; -1 / 0; 0 / 0; 5 %% 0; 5 %/% 0; -7 %% 3; -7 %/% 2; 5.5 %% 2; (-8)^(1 / 3); 0^-1; 2^-1; 10^400; 2^53 + 1 - 2^53
-2^2; (-2)^2; 2^3^2; -1:2; 1:3 - 1; 2 * 3 %% 2; 1 - 2 - 3; 1 - (2 - 3); 2**3; 12 / 2 / 3
n <- 0; 1 / n; 2.5 / length(NULL); TRUE / FALSE; class(TRUE + TRUE); class(-TRUE); class(5L / 2L); class(5L %/% 2L)
2147483647L + 1L; NULL + 1; 1i * 1i; 0x10; 1e-3; NA + 1; NA_integer_ > 1; NaN == NaN
f <- function(a, b) a / b; f(1, 0); f(TRUE, FALSE)
s <- 1; for (i in 1:5) s <- (1103515245 * s + 12345) %% 2147483648
s

#### logic and comparison
!TRUE; !c(TRUE, NA); !0; !NA; !1 == 2; TRUE & NA; FALSE & NA; 2 & 1; 2 | 0; TRUE | FALSE & FALSE; xor(T, F)
NA && FALSE; NA || TRUE; NA && TRUE; 2 && 3; FALSE && stop("not reached"); TRUE || stop("not reached")
x <- NA; if (x > 0 && !is.na(x)) "a" else "b"
if (is.na(x) || x > 0) "c"
1 == "1"; "a" < "B"; "TRUE" == TRUE; (1 < 2) == TRUE; NULL == 1; 1:3 %in% 2; !2 %in% 1:3; 2 %in% NULL
codes <- c("1", "2"); codes[1] == 1; for (k in codes) print(k > 1)
v <- 1:4; v > 1 & v < 4; v[!v > 2]; NULL %||% 3; 2 %||% 3

#### an NA condition stops
if (NA) 1

#### a NULL condition stops
x <- NULL; if (x) 1 else 2

#### a long condition stops
if (c(TRUE, TRUE)) 1

#### arithmetic on text stops
"a" * 2

#### an undefined variable stops
1; undefined_thing + 1

#### a variable that a branch skipped stops
if (FALSE) y <- 1
y

#### names taken from source text
my.x <- 1:2; y <- 3:4; cbind(my.x, y); rbind(my.x, y + 1, z = y); data.frame(my.x, y * 2, 1:2); table(my.x, y)
lambda <- 1:2; cbind(lambda); f <- function(p, q) cbind(p, q); f(1, 2)
label <- function(x) deparse(substitute(x)); label(my.x); label(y[1] + 2)
with(cars[1:2, ], cbind(speed, dist))

#### names that Python cannot have
a.b <- 1; a_b <- 2; c(a.b, a_b); lambda <- 3; is <- 4; None <- 5; `my var` <- 6; .x <- 7; c(lambda, is, None, `my var`, .x)
l <- list(a.b = 1, a_b = 2, class = 3, `x y` = 4, from = 5); names(l); c(l$a.b, l$a_b, l$class, l$`x y`, l$from)
c(a = 1, 2, a = 3); rlike <- 8; runtime <- 9; dots <- 1; rlike + runtime + dots
print <- 3; print; list <- list(1); list

#### one name for a variable and a function
c <- 5; c(c, 1); t <- matrix(1:2); t(t); mean <- mean(1:3); mean(c(mean, 4)); sapply(list(1:3), mean)
f <- function(sum) sum(sum, 1); f(2); f(function(...) "own")
T <- 0; T; F; pi <- 3; pi
sd <- function(x) "mine"; sd(1); stats::sd(1:3)
g <- function() { letters <- letters[1:2]; letters }; g()
rm(pi); pi

#### argument matching
seq(length = 3, 2, by = 2); matrix(nrow = 2, 1:4); matrix(1:4, , 2); round(dig = 1, 2.55); rep(times = 2, "a")
f <- function(first, second = 2, third) c(first, second); f(sec = 1, 5); f(second = 1, first = 3); f(1, , 3)
g <- function(x, na.rm = FALSE) sum(x, na.rm = na.rm); sapply(list(c(1, NA)), g, na.rm = TRUE)
h <- function(x, n = length(x), half = n / 2) { x <- c(x, 0); half }; h(1:3); h(1:3, 10)
k <- function(a, b) if (missing(b)) "no b" else b; k(1); k(1, 2)
lazy <- function(a = 1) { if (!missing(a)) "given" else a }; lazy(); lazy(2)
pick <- function(type = c("linear", "quadratic")) { type <- match.arg(type); type }; pick(); pick("quad")

#### a missing argument stops
f <- function(a, b) a + b; f(1)

#### ifelse evaluates only the sides it needs
set.seed(1); ifelse(runif(1) < 2, rnorm(1), rnorm(5)); runif(1); ifelse(c(TRUE, NA), 1, stop("not reached"))

#### an empty loop leaves its counter NULL
i <- 1; for (i in seq_len(0)) 2
i; for (j in 1:dim(diag(2))) print(j)

#### formulas are text
f <- Species ~ Petal.Length + log(Sepal.Width); f; rows <- 51:150
MASS::lda(Species ~ Petal.Length, iris, subset = Sepal.Length > 5)$counts
with(iris, aggregate(Petal.Width ~ Species, FUN = max))

#### a syntax error stops after what precedes it
1
x <- c(1, 2))

#### dots
f <- function(...) list(...); names(f(a.b = 1, 2, c = 3)); g <- function(x, ...) mean(x, ...); g(c(1, NA), na.rm = TRUE)
h <- function(..., scale = 1) scale * sum(...); h(1, 2, scale = 2); h(); k <- function(...) ..2; k(1, 5)
outer_dots <- function(...) sapply(1:2, function(i) i + sum(...)); outer_dots(1, 2)
count <- function(...) length(list(...)); count(); count(NULL, 1)

#### scope
x <- 1; f <- function() { x <- x + 1; x }; f(); x
counter <- function() { n <- 0; function() { n <<- n + 1; n } }; a <- counter(); a(); a(); counter()()
g <- function() { made <<- "here"; v[2] <<- 5 }; v <- 1; g(); made; v
h <- function(flag) { if (flag) x <- 10; x }; h(TRUE); h(FALSE)
nest <- function() { y <- 1; inner <- function() { y <- y + 1; y }; c(inner(), y) }; nest()
late <- function() defined_later(2); defined_later <- function(k) k * 2; late()
local({ x <- 7; x }); x
fact <- function(n) if (n <= 1) 1 else n * fact(n - 1); fact(20); fact(171)
down <- function(n) if (n == 0) 0 else Recall(n - 1); down(500)

#### anonymous functions
sapply(1:3, function(i) { j <- i * 2; if (j > 3) return(0); j })
apply(matrix(1:4, 2), 1, function(r) r[2] / r[1]); (function(x) x + 1)(2); (\(x, y = 2) x * y)(4)
mapply(function(a, b) a / b, 1:2, c(0, 4)); Reduce(`+`, 1:4); Reduce("-", 1:3); sapply(list(1:2, 3:4), "[", 2); sapply(1:2, `-`)
twice <- function(x) 2 * x; sapply(1:2, "twice"); do.call(rbind, lapply(1:2, function(i) c(i, i)))
`%+%` <- function(a, b) a * 10 + b; 1 %+% 2; fs <- list(sq = function(x) x^2); fs$sq(3); fs[[1]](2)
outer(1:2, 1:2, function(a, b) a / b); 1:2 %o% 1:2; `+`(1, 2)

#### assignments and blocks inside expressions
sum(x <- 1:3); x; y <- { a <- 2; a * 3 }; y; c(1, { b <- 5; b + 1 }, b); (n <- 3) + n
f <- function() { r <- c({ k <- 2; k }, 1); r + k }; f()
i <- 0; while ((i <- i + 1) < 3) print(i)
FALSE && { i <- 100; TRUE }; i; TRUE && (i <- 7) > 0; i

#### branches and loops
x <- 3; y <- if (x > 2) "big" else "small"; y; z <- if (x > 5) 1; z; 1 + if (x > 2) 10 else 20
if (x == 1) "one" else if (x == 2) "two" else if (x == 3) "three" else "many"
i <- 0; repeat { i <- i + 1; if (i == 2) next; if (i > 3) break; print(i) }
while (TRUE) break
for (i in seq(2, 1)) for (j in list("a", 1:2)) print(j)
i; for (g in factor(c("u", "v"))) print(g)
for (k in which(c(FALSE, TRUE))) print(k * 2)

#### switch
f <- function(s) switch(s, a = , b = "ab", c = { 1; "c" }, "other"); f("a"); f("b"); f("c"); f("z")
switch(2, "x", "y"); switch(3, "x", "y"); is.null(switch("q", a = 1)); switch(2, a = 1, b = 2)
c(switch("k", k = 1, j = stop("not reached")), 2)

#### errors and warnings are caught
tryCatch(stop("boom"), error = function(e) conditionMessage(e))
tryCatch({ warning("careful"); 1 }, warning = function(w) w$message, error = function(e) 0)
r <- tryCatch(solve(matrix(0, 2, 2)), error = function(e) NA, finally = print("done")); r
f <- function() { tryCatch(return("early"), error = function(e) 0); "late" }; f()
sapply(list(4, "a"), function(v) tryCatch(sqrt(v), error = function(e) { out <- -1; out }))
x <- try(log("a"), silent = TRUE); class(x); inherits(x, "try-error"); try(2)
suppressWarnings(as.numeric("a")); tryCatch("a" + 1, error = function(e) "caught")
g <- function() { on.exit(print("bye")); print("hi"); 1 }; g()
tryCatch(nowhere, error = function(e) "not found")

#### columns as variables
d <- data.frame(x = 1:4, y.z = c(2, 4, 6, 8), t = 4:1); x <- 100; k <- 2
with(d, x * k + y.z); with(d, t); with(d[1:2, ], sum(x)); with(d, { s <- x + k; s[1] }); exists("s")
subset(d, x > k); subset(d, x > 1 & y.z < 8, select = c(x, t)); subset(d, select = -x); subset(d[1:3, ], x > 1, x:y.z)
transform(d, w = x / k, x = 0); within(d, { a <- x + 1; b <- a * 2; t[1] <- 0L }); subset(1:5, 1:5 > 3)
with(d, sapply(1:2, function(i) x[i])); c(with(d[3:4, ], x), 0)

#### attach
d <- data.frame(u = 1:2, dist = 3:4, v = 5:6); v <- 0; attach(d); u; dist; v; d$u <- 0; u; cbind(u, dist)
f <- function() u * 2; f(); u[1] <- 9L; u; detach(d); dist(1:2)[1]

#### pipes and packages
library(MASS); require(stats); suppressMessages(library("cluster")); 1:3 |> rev() |> head(2); 2 |> seq(1, to = _)
list(a = 1) |> _$a; base::sum(1:3); MASS::ginv(diag(2)); head(datasets::cars, 1)
if (!require(MASS)) install.packages("MASS")

#### replicate draws afresh
set.seed(1); replicate(3, runif(1)); replicate(2, { x <- rnorm(2); mean(x) }); exists("x"); runif(1)

#### the workspace
a <- 1; b <- 2; rm(a); exists("a"); ls(); rm(list = ls()); exists("b"); ls()
for (i in 1:2) assign(paste0("v", i), i * 10)
v1; get(paste0("v", 2)); assign("w", 3); get("w")

#### classes of the script's own
area <- function(shape, ...) UseMethod("area"); area.square <- function(shape, k = 1, ...) k * shape$side^2
area.default <- function(shape, ...) "unknown"; s <- structure(list(side = 2), class = "square"); area(s); area(s, k = 2); area(1)
print.square <- function(x, ...) cat("a square\n"); s; print(s); summary.square <- function(object, ...) "brief"; summary(s)

#### strings stay data
"\"); import os; (\""; 'it\'s'; "back\\slash"; "{x}"; r"(a\b)"; nchar("a\nb"); "\u00e9" # """ \
l <- list(`a"); print("b` = 1); names(l)

#### queries print and settings do not
options(digits = 3); pi; options("digits"); getOption("digits"); set.seed(1); options(digits = 7)

#### library functions keep their visibility under other names
p <- print; p(1); call_it <- function(f, x) f(x); call_it(cat, "b\n"); call_it(function(v) NULL, 1); call_it(sqrt, 4)
Negate(is.na)(1); sapply(1:2, identity); sapply(1:2, invisible); match.fun("rev")(1:2); force(2)

#### dots keep their labels through several calls
inner <- function(...) c(...); outer_one <- function(...) inner(...); outer_one(u = 1, 2, a.b = 3)
count <- function(...) ...length(); count(1, 2); none <- function(...) missing(...); none()

#### lists of unknown make-up
l <- setNames(list(1, 0), c("u", "v")); l$u / l$v; l$u[1]; l[[1]] / l[[2]]
d <- cars; d$speed <- NULL; d$speed; sapply(list(NULL, 2), function(x) is.null(x)); mapply(`:`, 1, 2); sapply(TRUE, `!`)

#### methods for implicit classes
f <- function(x) UseMethod("f"); f.numeric <- function(x) "numeric"; f.matrix <- function(x) "matrix"; f(1L); f(diag(2))

#### a local variable that was never set stops
f <- function(x) { if (x > 0) r <- 1; r }; f(1); f(0); r <- 2

#### formulas see attached columns
attach(iris); aggregate(Sepal.Length ~ Species, FUN = mean); table(Species); detach()

#### a fit written by hand
lloyd <- function(X, k, max.iter = 100) {
  X <- as.matrix(X); centers <- X[sample(nrow(X), k), , drop = FALSE]; history <- list()
  for (iter in 1:max.iter) {
    nearest <- apply(sapply(1:k, function(j) rowSums(sweep(X, 2, centers[j, ])^2)), 1, which.min)
    old <- centers
    for (j in 1:k) centers[j, ] <- colMeans(X[nearest == j, , drop = FALSE])
    history[[iter]] <- centers
    if (max(abs(old - centers)) < 1e-8 || iter > 50) break
  }
  list(cluster = nearest, iter = iter, history = history)
}
set.seed(1); fit <- lloyd(iris[, -5], 3); fit$iter; fit$history[[1]]; table(fit$cluster, iris$Species)

#### functions that come out of calls and lists
F <- ecdf(1:4); F(2); steps <- list(function(x) "own", sqrt); mean <- steps[[1]]; mean(1); for (sum in steps) print(sum(4))

#### chained replacements all take effect
m <- diag(2); rownames(m) <- colnames(m) <- c("a", "b"); m
dimnames(m)[[1]] <- dimnames(m)[[2]] <- c("u", "v"); m; m[1, 2] <- m[2, 1] <- 5; m
f <- function(x) { names(x) <- x[] <- 3:1; x }; f(1:3); l <- list(); l$a <- l$b <- 1; l
x <- 1:2; names(x) <- rev(x <- 4:6); x

#### a list put into a vector makes it a list
l <- list(1:2); l[[1]][1] <- list("a"); l; 1e10 %% 7; 2.5e-8; 123456789012

#### the remainder of text stops
"%d" %% 1:2

#### a misspelt function stops
1; kmeens(cars, 2)

#### an explicit drop = TRUE
f <- factor(c("a", "b", "c")); f[1:2, drop = TRUE]; f[-1][, drop = TRUE]; f[1:2]; cars[1, , drop = TRUE]; cars[1:2, 1, drop = TRUE]

#### one cell of text compares as text
d <- data.frame(s = c("1", "b"), n = 1:2); d$s[1] == 1; d$s[2] < "C"; d[1, "s"] == d[1, "n"]

#### calls that are seldom seen
stopifnot(exprs = { 1 < 2; TRUE }); before <- setwd("."); before == getwd(); attached <- library(stats); attached[1] != ""
a <- 2; plot(1, main = bquote(a == .(a))); par(c("mfrow", "las")); barplot(diag(2), plot = FALSE); graphics.off(); is.na(NA_complex_)

#### a field that was changed by position or renamed is still copied
l <- list(p = 1, q = 2:3); l[[1]] <- c(1, 2); a <- l$p; b <- l$p; b[1] <- 0; a; l$p
k <- list(u = 1, v = 2:3); names(k) <- c("v", "u"); w <- k$u; w[1] <- 0L; k$u

#### a class is assigned
x <- list(a = 1); class(x) <- "a"; class(x)

#### conditions are signalled and caught
f <- function(x) stop("boom")
tryCatch(f(1+2), error=function(e) {print(e); cat(as.character(e))})
tryCatch(message("a"), message=print)
withCallingHandlers({warning("w"); cat("on\n"); 3}, warning=function(w){cat(conditionMessage(w), "\n"); invokeRestart("muffleWarning")})
cat(try(stop("z"),silent=TRUE)); r <- try(log(-1)); r
cond <- structure(class=c("mine","condition"), list(message="hi", call=NULL))
tryCatch(stop(cond), mine=function(c) "got", finally=cat("fin\n"))
r <- withCallingHandlers(tryCatch({message("m"); 1}, error=function(e) 2), message=function(m) invokeRestart("muffleMessage")); r
tryCatch(as.integer("a"), warning=function(w) conditionMessage(w))
tryCatch(sqrt(-1), warning=function(w) conditionMessage(w))

#### a function sees its own call
g <- function(a, b=2, ...) { print(match.call()); print(sys.call()); nargs() }
g(1+2, z=iris$Species[1], 5)
g
fact <- function(n) if (n<=1) 1 else n*Recall(n-1); fact(5)
sapply(1:3, function(n) if (n<=1) 1 else n*Recall(n-1))
h <- function() { on.exit(cat("a\n")); on.exit(cat("b\n"), add=TRUE); if (TRUE) return(invisible(3)); 4 }; h()
my_sub <- function(d, cond) d[eval(substitute(cond), d, parent.frame()), ]
k <- 30; my_sub(mtcars[,1:2], mpg > k)
lab <- function(x, ...) { s <- substitute(list(...)); c(deparse(substitute(x)), sapply(s[-1], deparse)) }; lab(a.b+1, u, v^2)

#### closures and S3 methods
acc <- function() { total <- 0; list(add=function(x) { total <<- total + x; invisible(total) }, get=function() total) }
a <- acc(); a$add(2); a$add(3); a$get()
toString.money <- function(x, ...) paste0("$", unclass(x)); format.money <- function(x, ...) toString(x)
print.money <- function(x, ...) print(format(x), quote=FALSE)
m <- structure(c(1,2), class="money"); m; length.money <- function(x) 99L; length(m)
"+.money" <- function(e1, e2) structure(unclass(e1)+unclass(e2), class="money"); m + m
summary.foo <- function(object, ...) structure(list(n=3), class="summary.foo"); print.summary.foo <- function(x, ...) cat("n", x$n, "\n")
summary(structure(list(), class="foo"))
"second<-" <- function(x, value) { x[2] <- value; x }; v <- 1:3; second(v) <- 9L; v
"%+%" <- function(a, b) paste(a, b); "a" %+% "b"

#### scopes reached by name
x <- 1; ff <- function() { x <- 5; x <<- 2; x }; ff(); x
gg <- function() { assign("q1", 3); nm <- "q2"; assign(nm, 4); q1 + q2 }; gg()
hh <- function() { y <- 1; e <- environment(); assign("y", 7, envir=e); y }; hh()
ee <- function() { a <- 1; b.c <- 2; ls() }; ee()
fact <- function(n) prod(1:n); do.call("fact", list(3)); Map(`+`, 1:2, 3:4); Reduce(`*`, 1:4); sapply(list(1:2,3:4), "[", 2); sapply(list(list(a=1)), `[[`, "a")

#### data masks, formulas and attached data
d <- data.frame(u=1:4, v=c(2,1,4,3)); u <- 100; with(d, mean(u)); within(d, {w <- u*2}); transform(d, z=u+v); subset(d, u>2, -v)
d$g[d$u>2] <- "hi"; d; names(d)[1] <- "U"; d[["v"]][2] <- 0; d
fo <- v ~ U; coef(lm(fo, d, subset=U>1)); class(fo); fo[[2]]; fo
capture.output(zz <- 3, zz + 1, cat("a\n")); zz
s <- 1; l <- 2
attach(d); U + v; detach(d)
res <- NULL; for (i in 1:3) res[i] <- i^2; res; o <- c(); for (i in 1:2) o[[i]] <- 1:i; o

#### strings, growth and generics
s <- "abc"; f1 <- function(t) t[1]; f1(s); l <- list(s="xyz"); l$s[1]; l$s[2]
switch("b", a=1, b={cat("x\n"); 2}); is.null(switch("q", a=1))
rm(u); exists("u"); exists("d"); rm(list=c("s","l")); exists("s")
i <- 1; w <- c(5,4,1); while (w[i] > 0 && i <= 3) i <- i + 1; i
area <- function(s, ...) UseMethod("area"); area.default <- function(s, ...) stop("no"); area.sq <- function(s, k=2, ...) s$a^k
sapply(list(structure(list(a=3), class="sq")), area); inherits(try(area(1), silent=TRUE), "try-error")
print.default(1:2); invisible(print.data.frame(cars[1,])); stopifnot(is.function(match.fun("sum")))
c(1L,2L,3L); class(c(1L,2L)); class(c(1L,2L,2.5)); 100000L; 5 %/% 2; -7 %% 3; 2^-1; 1e308*10; (-8)^(1/3)
ff2 <- function(...) { a <- list(...); names(a) }; ff2(a.b=1, c_d=2); (function(...) ..2)(1,2)
local({ cnt <- 0; inc <- function() cnt <<- cnt + 1; inc(); cnt })
warning("top"); repeat { break }; ee <- quote(f(x, y=2)); ee$y; as.list(ee); body(f1)

#### arguments are evaluated at their first use
set.seed(1); gen <- function(n) rnorm(n); stat <- function(x) { w <- runif(5); mean(x) + mean(w) }; stat(gen(3))
pick <- function(flag, a, b) if (flag) a else b; pick(FALSE, rnorm(1), runif(1)); pick(TRUE, 1, stop("unused"))
back <- function(a, b) b - a; back(runif(1), rnorm(1)); rnorm(sd = rexp(1), mean = runif(1), n = 2)
safe <- function(expr) tryCatch(expr, error = function(e) NA); safe(solve(matrix(0, 2, 2)))
make <- function(n) function(x) x + n; fs <- list(); for (i in 1:3) fs[[i]] <- make(i); fs[[1]](10)
v <- c(1, 2); poke <- function() { v[1] <<- 100; 0 }; (v) + poke()
on <- function(...) stat(...); on(gen(2)); via <- function(f) f(gen(2)); via(stat)
kept <- .Random.seed; a <- runif(1); .Random.seed <- kept; a == runif(1)
for (i in 1:2) print(v[i - 1]); big <- 1e200; big^2; (function(o = list()) c(o$n, 10)[1])()
if (!require(absent, quietly = TRUE)) cat("no package\n")

#### evaluated code passes its arguments lazily
first <- function(a, b) a; eval(quote(first(1, stop("unused"))))

#### nothing put into a frame, or taken from it
d <- data.frame(p = 1:3, q = 4:6); d[1, 9]; d[1:2, "z"]; d[, 1] <- numeric(0); d; d[, 2] <- list(); d

#### seq and rep draw in the order written
set.seed(1); seq(to = runif(1) + 5, from = runif(1), length.out = 2); rep(times = sample(3, 1), x = runif(1))

#### a Python keyword abbreviates a field too
m <- list(classification = 1:2, lambdas = 3); m$class; m$lambda; list(class = 1, classes = 2)$class

#### a deparse level keeps R's spelling
a.b <- c(1, 2, 1); c.d <- list(g = c(1, 1, 2)); table(a.b + 0, c.d$g, deparse.level = 2)

#### a value found by evaluating its name is a copy
x <- c(1, 2); e <- new.env(); e$v <- c(1, 2); d <- list(v = c(1, 2))
a <- eval(quote(x)); b <- get("x"); f <- evalq(x); g <- local(x); h <- with(d, x); k <- get0("x"); m <- mget("x"); s <- eval(parse(text = "x")); w <- eval(quote(v), e); y <- with(d, v); z <- do.call(get, list("x"))
x[1] <- 9; e$v[1] <- 9; d$v[1] <- 9
c(a, b, f, g, h, k, m$x, s, w, y, z)
a[2] <- 0; b[2] <- 0; w[2] <- 0; y[2] <- 0; c(x, e$v, d$v)

#### a column taken from a passing frame can grow
d <- data.frame(p=1:3,q=4:6)
v <- subset(d, p>1)$q; v[5] <- 1; v
w <- d[d$p>1,]$q; w[5] <- 1; w
x <- 1; poke <- function() { x[4] <<- 1; 0}; x <- subset(d, p>5)$q; poke(); x

#### an argument that is returned stays invisible
id <- function(x) x; id(invisible(1)); id(2); id(y <- 3); id(print(4))
id <- function(x) x; inv <- function() invisible(7); id(inv()); id(id(inv())); x <- inv(); id(x); x
identity(inv()); identity(invisible(2))
safe <- function(e) tryCatch(e, error=function(x) "bad"); inv <- function() invisible(7); safe(inv())
safe(1); safe(stop("x")); safe(cat("a\n"))
f <- function(q) return(q); f(invisible(1)); f(1); g <- function(q) { force(q); q }; g(invisible(2))
h <- function(q) { force(q) }; h(invisible(3)); k <- function(q) (q); k(invisible(4))
f <- function(q) { cat("in\n"); q }; f(invisible(1)); f(print(2)); f(cat("x\n"))
f <- function(q) { y <- 1; q }; f(invisible(1)); f(z <- 2); f(for (i in 1:2) i); f(if (FALSE) 1)
f <- function(...) ..1; f(invisible(1)); g <- function(...) id(...); id <- function(x) x; g(invisible(2))
g(3)
f <- function(a, b) if (a) b else 0; f(TRUE, invisible(1)); f(FALSE, invisible(1))
g <- function(a, b) switch(a, u=b, 2); g("u", invisible(1))

#### handlers and their kin pass invisibility on
suppressWarnings(invisible(1)); suppressMessages(invisible(2)); f <- function(x) if (x) invisible(1) else 2
suppressWarnings(f(TRUE)); suppressWarnings(f(FALSE)); try(f(TRUE)); try(f(FALSE))
withCallingHandlers(f(TRUE)); withCallingHandlers(f(FALSE))
tryCatch(stop("a"), error=function(e) invisible(1)); tryCatch(stop("a"), error=function(e) cat("x\n"))
tryCatch(invisible(1), finally=cat("f\n")); h <- function(e) invisible(2); tryCatch(stop("a"), error=h)
withCallingHandlers(tryCatch(stop("a"), error=function(e) invisible(3)))
withVisible(invisible(1))$visible; withVisible(1)$visible; f <- function() invisible(2); withVisible(f())
local({ x <- 1 }); local(invisible(2)); local(3); eval(quote(invisible(1))); eval(quote(x <- 2)); evalq(x)
with(list(a=1), invisible(a)); with(list(a=1), b <- a); do.call(invisible, list(1))
do.call("identity", list(2))
f <- function(x) if (x) invisible(1) else 2; (if (TRUE) f(TRUE) else 3)
g <- function() if (TRUE) invisible(1) else 3; g(); suppressWarnings(if (TRUE) invisible(1) else 2)

#### a print method may give a visible value
print.v <- function(x, ...) "value"; v <- structure(1, class = "v"); v; print(v); y <- print(v); y

#### a field that may be absent compares as NULL
f <- function(x) x$absent == 1; sapply(list(list(a=1)), f); x <- as.list(c(a=1)); x$absent == 1
x$absent != 1; x$absent == "a"
x <- list(list(absent=1), list(a=2)); for (e in x) print(e$absent == 1); for (e in x) print(e$absent != "u")
for (e in x) print(!e$a)
x <- setNames(list(1), "a"); x[["b"]] == 1; f <- function(l, n) l[[n]] == 1; f(x, "q"); e <- new.env()
e$z == 1; e[["z"]] == 1; attr(x, "foo") == 1; names(1:3) == "a"; levels(1:3) == "a"; dim(1:3) == 2
nrow(1:3) == 2; colnames(matrix(1)) != "a"

#### a test of a field that is absent stops
x <- list(list(k=1), list(a=2)); for (e in x) if (e$k) print(1) else print(2)

#### a test of the rows of a vector stops
f <- function(x) if (nrow(x) == 2) "two" else "other"; f(1:3)

#### any argument of cbind may have the method
cbind.foo <- function(...) "foo"; o <- structure(list(), class="foo"); cbind(1, o); cbind(o, 1)
rbind.foo <- function(..., deparse.level) nargs(); rbind(1, 2, o); do.call(cbind, list(1, o))

#### a method that a function defines serves only there
print.foo <- function(x, ...) cat("global\n")
f <- function() { print.foo <- function(x, ...) cat("local\n"); print(structure(1, class="foo")); g() }
g <- function() print(structure(1, class="foo")); f(); structure(1, class="foo")
local({ format.foo <- function(x, ...) "FOO" }); format(structure(1, class="foo"))

#### a closure keeps the methods around it
mk <- function() { area <- function(s) UseMethod("area"); area.sq <- function(s) s$a^2; function(s) area(s) }
f <- mk(); f(structure(list(a=2), class="sq"))

#### a comparison reaches its method unswapped
Ops.m <- function(e1, e2) paste(.Generic, unclass(e1), unclass(e2)); x <- structure(5, class="m"); 1 < x
x < 1; 1 >= x; 1 == x; 1 != x; c(1, 2) > x; "a" == x; TRUE & x; 2 - x; 2^x

#### further arguments of lapply wait for their use
set.seed(1)
lapply(1:2, function(i, u) i, u = runif(1)); runif(1)
sapply(1:2, function(i, u) runif(1) + 10 * u, u = runif(1)); sapply(NULL, function(i, u) u, runif(1))
runif(1)
f <- function(x, y) x; vapply(1:2, f, 1, y = stop("no")); apply(matrix(1:4, 2), 1, f, y = print("p"))
tapply(1:2, 1:2, f, print("q")); outer(1:2, 1:2, function(a, b, z) a + b, z = print(1))

#### an argument is evaluated after the clock is read or an option set
set.seed(1)
with_seed <- function(s, code) { old <- .Random.seed; on.exit(.Random.seed <<- old); set.seed(s); code }
with_seed(5, runif(1)); runif(1)
with_opt <- function(code) { op <- options(digits = 3); on.exit(options(op)); code }; with_opt(print(pi))
with_opt(pi); with_opt(format(pi))
quiet <- function(x) { sink(tempfile()); on.exit(sink()); invisible(force(x)) }; quiet(print(1))
with_d <- function(code) { options(digits = 4); code }; with_d(format(exp(1)))
with_seed <- function(s, code) { assign(".Random.seed", s, envir = globalenv()); code }; s <- .Random.seed
runif(1); with_seed(s, runif(1)); w2 <- function(s, code) { .Random.seed <<- s; code }; w2(s, runif(1))
ticks <- function(e) { t0 <- Sys.time(); e; Sys.time() }; invisible(ticks(sort(3:1)))

#### whole numbers are doubles
z <- 0; 1 / -z; 1 / (z * -1); 1 / (-1 * z); 1 / -0; 1 / -0L; f <- function(a) 1 / -a; f(0); f(0L)
atan2(-z, -1); 1 / -(2 - 2); sprintf("%f", -z); 1 / (0 / -1); 1/-c(z); 1 / round(-0.2); n <- length(NULL)
1 / (n * -1); 1 / -(n + 0)
p <- 1; for (i in 1:25) p <- p * i; p; print(p, digits = 22); s <- 1; for (i in 1:70) s <- s + s; s + 1 == s
a <- 9007199254740992; a + 1 - a; b <- 999999999; b * b * b %% 7; (b * b + 1) %% 10; b * b - (b * b - 1)

#### nothing assigned into NULL leaves it
z <- NULL; z[2] <- numeric(0); z; y <- NULL; y[integer(0)] <- 1; y; w <- c(); w[3] <- character(0); w
u <- NULL; u[["a"]] <- numeric(0); u

#### an argument with a name and no value is left out
d <- data.frame(GPA=1:3, G=c(2, 5, 3)); plot(d, xlab=, 'GMAT'); 1

#### a function may assign in its caller
f <- function() assign("z", 5, envir = parent.frame()); g <- function() { f(); z }; g(); exists("z")

#### a closure keeps all of its environment
mk <- function(k) function(x) x; f <- mk(3); environment(f)$k; as.list(environment(f))

#### cleaning up does not change the result
f <- function() { x <- c(1, 2); on.exit(x[1] <- 9); x }; f()
g <- function() { x <- 1; on.exit(print(x)); x <- 2; invisible() }; g()
h <- function() { v <- 1:2; tryCatch(v, finally = v[1] <- 5L) }; h()

#### nothing runs after UseMethod
g <- function(x) { x <- 5; UseMethod("g"); cat("never\n") }; g.character <- function(x) paste("chr", x)
g.numeric <- function(x) paste("num", x); g("a"); g(1L)

#### methods of groups and of the library
Math.u <- function(x, ...) structure(get(.Generic)(unclass(x), ...), class = "u")
Summary.u <- function(..., na.rm) paste(.Generic, na.rm)
print.u <- function(x, ...) cat("<", unclass(x), ">\n"); x <- structure(c(1.234, 4), class = "u"); sqrt(x)
round(x, 1); cumsum(x); abs(x); log(x, 2); max(x); range(x, na.rm = TRUE); sum(x)
`==.p` <- function(e1, e2) e1$x == e2$x; `>.p` <- function(e1, e2) e1$x > e2$x
p <- function(x) structure(list(x = x), class = "p"); p(1) == p(1); p(2) > p(1)
xtfrm.q <- function(x) -unclass(x); order(structure(1:3, class = "q")); sort(structure(1:3, class = "q"))
print.x <- function(x, ...) { cat("hdr\n"); NextMethod(); invisible(x) }; structure(1:2, class = "x")
structure(list(a = 1), class = "x"); d <- data.frame(a = 1); class(d) <- c("x", class(d)); d
d[1, , drop = FALSE]; structure(factor("a"), class = c("x", "factor"))
mean.k <- function(x, ...) NextMethod() + 1; mean(structure(1:3, class = "k"))
sort.k <- function(x, decreasing = FALSE, ...) "sorted"; sort(structure(1:3, class = "k"))
median.k <- function(x, ...) "med"; median(structure(1, class = "k")); rev.k <- function(x) "rev"
rev(structure(1, class = "k")); head.k <- function(x, ...) "head"; head(structure(1, class = "k"))
rep.k <- function(x, ...) "rep"; rep(structure(1, class = "k"), 2); sqrt.k <- function(x) "sq"
sqrt(structure(1, class = "k")); sd.k <- function(x, ...) "sd"; sd(structure(1:2, class = "k"))
nrow.k <- function(x, ...) 9; nrow(structure(1, class = "k"))
g <- function(x, ...) UseMethod("g"); g.a <- function(x, ...) NextMethod("g", x, 5)
g.default <- function(x, ...) list(...); g(structure(1, class = "a"), 1); g.b <- function(x, ...) .Class
g.c <- function(x, ...) .Generic; g(structure(1, class = "c"))

#### methods for an environment
e <- structure(new.env(), class = "acc"); e$bal <- 0; dep <- function(a, x) UseMethod("dep")
dep.acc <- function(a, x) { a$bal <- a$bal + x; invisible(a) }; dep(e, 5); dep(e, 2); e$bal
length.acc <- function(x) 99L; length(e); format.acc <- function(x, ...) "acc"; format(e)
`+.acc` <- function(a, b) a$bal + b; e + 1; `[.acc` <- function(x, i) "sub"; e[1]; identical(e, e)
`$.acc` <- function(x, n) "dollar"; e$bal

#### named dots keep their place
f <- function(...) { a <- list(...); names(a) }; f(1, 2); f(a = 1, 2); f(a.b = 1, a_b = 2)
f(`a b` = 1, class = 2, lambda = 3); g <- function(...) ..2; g(a = 1, 2); g(1, b = 2)
h <- function(...) c(...); h(a = 1, 2, b = 3); k <- function(..., n = 1) n; k(1, 2); k(n = 2)
m <- function(value, ...) list(value, ...); m(v = 1, 2); m(2, va = 1, z = 3)
f <- function(...) ...length(); f(stop("x"), 2); g <- function(...) nargs(); g(print(1))
h <- function(...) ...elt(2); h(stop("a"), 5); k <- function(...) ...names(); k(a = stop("z"))
m <- function(...) NULL; m(print("never")); n <- function(...) ..2; n(print("no"), 1)
f <- function(...) paste(...); f(sep = "-", "a", "b"); g <- function(...) f(..., "z"); g("a", sep = "")
h <- function(...) list(1, ..., 3); str(h(k = 2)); k <- function(...) c(z = 0, ...); k(1, a = 2)
m <- function(...) cat(..., "end\n"); m(a = 1, 2); n <- function(...) data.frame(..., id = 1)
n(a.b = 1, c = 2); o <- function(...) cbind(..., 9); o(a = 1)

#### a variable does not hide a function
f <- function(x) { if (x) y <- 1; y }; y <- 5; f(TRUE); f(FALSE); g <- function() { y <- y + 1; y }; g(); y
h <- function() { y[2] <- 1; y }; h(); y; k <- function() { rm(y); y }; suppressWarnings(k())
m <- function() { y <- 1; rm(y); y }; m()
f <- function(n) { n <- 2; g <- function() n(1); n }; n <- function(x) "fn"; h <- function(n) n(n); h(3)
k <- function(c) c(c, 1); k(2); m <- function(mean) mean(1:3); m(sum); m(5)
p <- function(f) { f <- match.fun(f); f(4) }; p("sqrt"); p(sqrt); q <- function(f, x) sapply(x, f)
q("toupper", "a")

#### a library name is found before it is defined and after it is removed
f <- function() mean(1:2); f(); mean <- function(x) "late"; f(); pi <- 3; g <- function() pi; g(); rm(pi)
g(); iris$x <- 1; ncol(iris); rm(iris); ncol(iris); F <- 5; F; letters[1] <- "Z"; letters[1:2]

#### an operand keeps the value that it had
x <- c(a = 1, b = 2); y <- x; y[["a"]] <- 5; x; l <- list(x = x); l$x[1] <- 0; x; m <- l; m$x["b"] <- 7; l
ls2 <- rep(list(1:2), 2); ls2[[1]][1] <- 9L; ls2; k <- list(l, l); k[[1]]$x[1] <- 3; k[[2]]
r <- lapply(1:2, function(i) x); r[[1]][1] <- 8; x; r[[2]]; z <- if (TRUE) x else y; z[1] <- 4; x; w <- (x)
w[2] <- 0; x; u <- switch("a", a = x); u[1] <- 6; x; t <- tryCatch(x, error = identity); t[1] <- 2; x
s <- suppressWarnings(x); x[1] <- 11; s

#### arguments are evaluated in the order of their use
set.seed(1)
acc <- function(n, s) if (n == 0) s else acc(n - 1, s + runif(1)); acc(3, 0)
f <- function(n, x) if (n == 0) 0 else { cat(n, ""); f(n - 1, print("arg")) }; f(2, 1)
g <- function(n, a, b) if (n == 0) c(a, b) else g(n - 1, b, a); g(1, runif(1), runif(1))
sample(runif(3), sample(2, 1)); sample(5, 2, prob = runif(5)); head(runif(3), sample(2, 1))
cor(runif(3), runif(3)); Reduce(`+`, runif(2), runif(1)); sapply(runif(1), function(a, b) a - b, runif(1))
mapply(function(a, b) a - b, runif(1), runif(1)); append(runif(1), runif(1))
replace(runif(2), sample(2, 1), runif(1)); sprintf("%f %f", runif(1), runif(1))
table(sample(2, 2), sample(2, 2)); split(runif(2), sample(2)); tapply(runif(2), sample(2), sum)
weighted.mean(runif(2), runif(2)); dnorm(runif(1), runif(1)); setdiff(sample(3), sample(3, 1))
array(runif(2), sample(2)); rbind(runif(1), runif(1)); identical(runif(1), runif(1))
coef(lm(runif(3) ~ runif(3, 1, 2))); runif(1)

#### syntax can be passed as a function
f <- function(...) switch("b", ...); f(a = 1, b = 2)
do.call(rbind, list(a = 1:2, b = 3:4)); do.call("paste", list("a", "b", sep = "-"))
do.call(function(x, y) x - y, list(y = 1, 5)); do.call(sum, list()); do.call(c, list(quote(pi)))
do.call(list, list(quote(pi)), quote = TRUE); do.call(mapply, list(FUN = function(a, b) a + b, 1:2, 3:4))
do.call(switch, list("a", a = 1)); do.call(`+`, list(1, 2))

#### a caught condition has the words of R
said <- function(e) tryCatch(e, error = conditionMessage, warning = conditionMessage); said(1 + "a")
said(nofun(1)); said(list(1)[[3]]); said(if (NA) 1); said(if (NULL) 1); said(if (c(TRUE, TRUE)) 1)
said(sqrt("a")); said(1:2 + 1:3); said(match.arg("x", c("a", "b"))); said(solve(matrix(0, 2, 2)))
said(diag(2) %*% 1:3); said(diag(2) + diag(3)); said((1)$a); said(.Machine$integer.max + 1L)
said(max(numeric(0))); said(mean("a")); said(-"a"); said(!"a"); said(sum("a")); said((1:3)[c(-1, 1)])
said(factor(1) + 1); f <- factor(1); said(f[1] <- 2); v <- 1:3; said(v[1:3] <- 1:2)

#### a missing argument that is tested stops
f <- function(x, y) is.null(y); f(1)

#### further arguments of lapply may be code
df <- data.frame(a = 1:4, g = 1:2); lapply(split(df, df$g), transform, z = a + 1)
lapply(list(df), subset, a > 1); sapply(list(df), with, sum(a)); lapply(list(df), within, b <- a)
alist(a = , b = 2); assign(paste("r", 1, sep = "."), 1); ls(); r.1; by(df, df$g, subset, a > 2)[[1]]
table(eq <- df$a == 1)

#### a variable hides an attached column
attach(anscombe); y1 <- 1; ls(); detach(anscombe); ls()

#### the dots reach code in a data mask
f <- function(d, ...) with(d, mean(a, ...)); f(list(a = c(1, NA)), na.rm = TRUE)
g <- function(d, ...) with(d, { b <- a; paste(b, ..., "z") }); g(list(a = 1), "k", sep = "-")

#### a function made by the library takes any argument
set.seed(1)
gf <- Gamma(); gf$variance(-3:4); s <- splinefun(1:4, c(1, 4, 9, 16)); h <- function(f) f(deriv = 1, 2)
h(s); k <- function(f, ...) f(..., 2); k(s, deriv = 1); e <- ecdf(1:3); u <- function(a) 1; l <- list(e, u)
l[[1]](runif(1)); Negate(is.na)(runif(1)); Vectorize(function(a, b) b)(runif(1), runif(1))

#### a condition may name the call of its caller
cnd <- function(m, call = sys.call(-1)) structure(class = c("k", "error", "condition"), list(message = m, call = call))
f <- function(x) { e <- cnd("m"); stop(e) }; tryCatch(f(1), k = function(e) print(conditionCall(e)))
g <- function() stop(cnd("z")); tryCatch(g(), k = conditionMessage); h <- function() sys.call(-1)
k <- function(a) h(); k(1 + 2)

#### a call through a variable keeps names and order
ap <- function(FUN, x) FUN(x, na.rm = TRUE); ap(mean, c(1, NA))
p <- function(f) f(newdata = data.frame(speed = 1), lm(dist ~ speed, cars)); p(predict)
q <- function(f) f(a.b = 1, 2); q(list); g <- function(obj, n) UseMethod("g")
g.k <- function(obj, n) c("k", NextMethod()); g.default <- function(obj, n) n
g(obj = structure(1, class = "k"), 5); g(n = 5, structure(1, class = "k"))
f <- function(x, mean = 0) mean(x); do.call(f, list(1:4, mean = sum)); do.call(f, list(1:4)); f(1:2)
g <- function(q) q(0.5); g(qnorm); q <- 3; q + 1

#### a default waits while it may not be needed
f <- function(x, n = length(y)) if (x) n else 0; f(FALSE)
g <- function(x, n = length(x)) { if (n > 1) x <- c(x, 0); n }; g(1:2)
h <- function(x, n = length(x)) { if (FALSE) n; x <- 1; n }; h(1:3)
k <- function(x, m = mean(x)) { x <- x[-1]; m }; k(1:3)
s <- function(x, S = solve(x), use = FALSE) if (use) S else 1; s(matrix(0, 2, 2))

#### text from a list is no number and no truth
failed <- function(e) inherits(try(e, silent = TRUE), "try-error"); l <- list(a = "x", b = "FALSE")
failed(lapply(l, function(s) s * 2)); failed(Reduce(function(a, b) a + b, l))
failed(lapply(l, function(s) if (s) 1)); sapply(l[2], function(s) if (s) 1 else 2); failed(if (mean) 1)
failed(t == 1); failed(data[1]); "1":"3"; integer("2")

#### numbers that a function grows stay doubles
g <- function(n) if (n == 0) 1 else 3 * g(n - 1) + 1; g(40) %% 2
fa <- function(n) { p <- 1; while (n > 0) { p <- p * 7; n <- n - 1 }; p }; fa(30) %% 10; k <- 1
inc <- function() k <<- k + k + 1; for (i in 1:60) inc(); k %% 2; m <- 1
invisible(sapply(1:40, function(i) m <<- m * 3)); m %% 2; m == m + 1; u <- 999999999; v <- u * u; w <- v * u
w == w + 1

#### a missing argument stays missing in the library
from_to <- function(a, b, by) seq(a, b, by); from_to(1, 3); some <- function(x, size) sample(x, size)
length(some(3))

#### Reduce may start from NULL
Reduce(function(a, b) list(a, b), 1:2, NULL); Reduce(`+`, list(), accumulate = TRUE)
Reduce(rbind, list(1:2, 3:4)); Reduce(`+`, 1:2, accumulate = TRUE, simplify = FALSE); Filter(isTRUE, NULL)

#### the code of an argument passes through the dots
lab <- function(x) deparse(substitute(x)); g <- function(...) lab(...); g(a + b); lab({ a; b }); lab(`my v`)
k <- function(x = a + b) substitute(x); k(); all_of <- function(...) substitute(...()); all_of(a, b = c + 1)

#### a library function is invisible under any name
fs <- list(cat, print); fs[[1]]("a\n"); fs[[2]](1); get("print")(2); pr <- base::print; pr(7)
shown <- function(f = print) f(10); shown(); wanted <- "digits"; options(wanted)
after <- function(f) { cat("a\n"); f(1) }; after(names)

#### a column that is absent compares as NULL
d <- subset(women, select = weight); d$height != 1; d$height == 1; is.null(d$height)
sort(names(1)) == "a"; fs <- list(function() NULL); fs[[1]]() == 1

#### a method of a library generic gets its arguments late
summary.lz <- function(object, k, ...) { cat("first\n"); k + 1 }
summary(structure(1, class = "lz"), print(2))

#### a function may be left from the right of a condition
sign_of <- function(x) { x > 0 || return("not"); "positive" }; sign_of(-1); sign_of(NA); sign_of(1)
for (i in 1:2) { i == 1 && next; print(i) }

#### a NULL result assigned into what is not there leaves it so
nothing <- function() NULL
opt <- list(); for (i in 1:2) opt$s$t <- nothing(); opt
z <- NULL; for (i in 1:2) z$a <- nothing(); z
w <- NULL; w[["a"]] <- nothing(); w

#### a list in the place of one element stops
d <- data.frame(a = 1:2, b = 1:2); d[2, 2] <- list(5, 6); d
label <- function(p) deparse(substitute(p)); label(-NULL)
v <- 1; v[[3]] <- list(1, 2)

#### a vector keeps its NA beside a single NaN
v <- c(1, NA); v + NaN; NaN * v; NA_real_ * NaN

#### empty arithmetic takes names from the left only
e <- c(p = 1)[0]; 1 + e; e + 1; numeric(0) + e; c(a = 1) * e; NULL %% e; 1:2 - e; 1 < e; TRUE & e

#### a script's class goes through groups, and keeps the order of its attributes
`[.temp` <- function(x, i) structure(unclass(x)[i], class = "temp", unit = attr(x, "unit"))
x <- structure(c(20, 25, 22, 30), class = "temp", unit = "C")
x; pmax(x, 24); pmin(24, x); pmax(ts(1:3), 2)
tapply(x, c(1, 1, 2, 2), class); aggregate(x, list(c(1, 1, 2, 2)), class)

#### an empty argument counts in seq, and among data it stops
seq(5, ); seq(5, , ); seq(, 3); seq(5, , 2, 3); round(2.567, )
failed <- function(x) inherits(try(x, silent = TRUE), "try-error")
failed(list(a = 1, )); failed(data.frame(a = 1, )); failed(paste("a", , "b")); failed(rbind(1:2, ))
c(1, 2, )

#### an argument prints where output is diverted
quietly <- function(x) { capture.output(v <- x); v }; quietly({ print("a"); 2 })
lines_of <- function(x) capture.output(x); lines_of(cat("b\n")); lines_of(1:2); z <- lines_of(print(3)); z

#### counts are taken as R takes them
rep("a", "2"); seq_len(dim(diag(2))); rep(1:2, each = 2:3); rep(1:2, length.out = 3:4)

#### frames are named and numbered as in R
as.data.frame(list(1:2, c("a", "b"))); data.frame(z = list(1, 2))
d <- data.frame(a = 1:3); d[4, ] <- 9L; as.matrix(d); dput(d)
cbind(car = rownames(mtcars)[1:2], mtcars[1:2, 1:2], row.names = NULL)
sort_by(mtcars, ~ cyl + mpg)[1:2, 1:2]
w <- reshape(data.frame(id = 1:2, p = 5:6, q = 7:8), list(2:3), "y", direction = "long")
reshape(w, direction = "wide", idvar = "id", timevar = "time")

#### what R lets pass, and what it does not
as.Date(c(NA, NA), "%d%b%Y"); as.Date(NULL, "%d")
na.omit(NULL); diff(NULL); drop(NULL); lengths(diag(2)); is(diag(2), "numeric"); mean(c(1, NaN), trim = 0.1)
as.complex(c("1+2i", "3i", "2")); as.numeric("1d2"); formatC(c("a", "bb")); ts(c("a", "b")); all.equal(1, NULL)
dput(3:1); substr("abc", 1, Inf); sort(c(3, NA, 1), index.return = TRUE); ts(cbind(a = c("x", "yy"), b = "z"))
typeof(sum); typeof(`if`); typeof(`+`); typeof(mean); mode(c)
failed <- function(x) inherits(try(x, silent = TRUE), "try-error")
failed(data.frame(a = 1, b = NULL)); failed(do.call(sum, 1:3)); failed(weekdays("2024-01-01"))
failed(is.nan(cars)); failed({ f <- sum; f$a <- 1 })

#### common conditions have R's words
said <- function(x) tryCatch(x, condition = conditionMessage)
said(rep(1, -1)); said(sample(2, 3)); said(numeric(-1)); said(rnorm(-1)); said(rnorm()); said(chol(-diag(2)))
said(seq(1, 2, -1)); said(data.frame(1:2, 1:3)); said(as.Date("x")); said(apply(1, 1, sum)); said(iris[, "z"])
said(t.test(c(1, 1))); said(cor(1:2, 1:3)); said(cor(1:2, c(1, 1))); said(rnorm(1, 0, -1)); said(as.integer(2^31))
said(matrix(1:5, 2)); said(matrix(1:4, 2, 3)); said(matrix(1:4, 2, 1)); said(chisq.test(diag(2)))
said(stopifnot(all.equal(1, 1.1))); tryCatch(list()[[1]], error = class)
add <- function(a, b) a + b; said(add(1))

#### a formula in a string keeps its quotes in the call
fit <- lm("mpg ~ wt", mtcars); fit; update(fit, data = mtcars[1:9, ])$call; update(fit, . ~ . + hp)$call
glm(formula = "am~wt", binomial, mtcars)$call; lm(as.formula("mpg ~ wt"), mtcars)$call; loess("mpg~wt", mtcars)$call
f <- Species ~ .; MASS::lda(f, iris)$call; MASS::qda(as.formula("Species ~ ."), iris)$call

#### a name that is no column stops, though the columns are known only at run time
f <- function(d) with(d, typo); f(list(typo = 2)); f(list(typo = NULL)); tryCatch(f(cars), error = conditionMessage)
d <- merge(cars, cars); with(d, mean(speed)); with(d, t.test(speed, dist)$data.name); with(d, mean(nope))
subset(d, nope > 4)
transform(d, more = nope)
attach(d); mean(speed); length(nope)
detach(d)

#### order statistics keep a class that has its own subscripts
"[.money" <- function(x, i) structure(unclass(x)[i], class = "money", unit = attr(x, "unit"))
print.money <- function(x, ...) cat(unclass(x), names(x), attr(x, "unit"), "\n")
x <- structure(c(a = 3, b = 1, c = 2, d = 8, e = 5), class = "money", unit = "eur")
for (v in list(x, x[1:4], x[c(1, NA)], unname(x)[0])) {
  print(median(v)); print(median(v, na.rm = TRUE)); print(mad(v)); print(fivenum(unname(v)))
  print(quantile(v, na.rm = TRUE)); print(quantile(v, 0.3, na.rm = TRUE, type = 6))
}
mean.money <- function(x, ...) structure(mean(unclass(x)), class = "money", unit = "mean"); median(x[1:4])
