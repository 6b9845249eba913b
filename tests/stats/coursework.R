x = c(3.2, 1.7, 2.9, 6.1, 4.4, 3.5, 7.7, 6.3, 5.2, 9.1, 8.4); y = c(2, 1, 4, 6, 3, 5, 8, 5, 7, 19, 9)
a = acf(x, plot = FALSE); a; str(a); print(pacf(x, plot = FALSE)); print(ccf(x, y, 2, plot = FALSE))
print(acf(x, 3, "cov", FALSE, demean = FALSE)); print(acf(cbind(x, y), 2, plot = FALSE)); print(acf(ldeaths, 4, plot = FALSE))
acf(c(x, NA, y), na.action = na.pass, plot = FALSE)$acf[, 1, 1]; acf(c(x, NA), plot = FALSE)
Box.test(x); Box.test(y, 3, "Ljung", 1)
filter(x, rep(1 / 4, 4)); filter(x, c(0.5, -0.2), "r", init = 1:2); filter(x, 1:2, sides = 1, circular = TRUE)
filter(cbind(x, y), 1:3); filter(c(1, NA, 3), 0.5, "r"); filter(1:2, 1:3); lag(1:3); lag(ts(1:3), -1)
convolve(1:3, c(2, 1, 0.5), type = "o"); convolve(1:3, c(0, 1, 0.5)); convolve(1:4, 1:2, type = "f")
f = lsfit(x, y); str(f); ls.print(f); ls.print(lsfit(unname(cbind(x, x^2)), y, wt = 1:11, intercept = FALSE))
lsfit(c(x, NA), c(y, 1))[1:2]
s = stepfun(1:3, c(0, 1, 4, 9)); s; knots(s); s(c(1, 1.5, 0)); stepfun(1:6, 1:7); stepfun(1:2, 1:3, right = TRUE)(1:2)
poisson.test(10, 2, 4); poisson.test(3, r = 9); poisson.test(0, 2, alternative = "g"); poisson.test(c(11, 23), c(800, 3011))
mantelhaen.test(UCBAdmissions); mantelhaen.test(HairEyeColor); mantelhaen.test(mtcars$vs, mtcars$am, mtcars$gear > 3, "less", FALSE)
besselI(1:2, 1); besselK(2, 0:1, TRUE); besselJ(1, 2); besselY(1, 0.5); psigamma(2, 0:3)
complex(2); complex(real = 1:2, imaginary = 3); complex(modulus = 2, argument = 1)
!is(x, "numeric"); matrix(1:4, c(2, 5))
d = as.data.frame(t(t(mtcars))); names(d)[1] = "time"; attach(d); coef(glm(am ~ wt, family = binomial)); mean(time); f = sin; f(1); detach(d)
m = diag(2); names(m) = c("a", "b"); m; str(m); colnames(m) = c("a", expression(pi[1])); dimnames(m)
as.numeric(); as.character(); cumsum(c(1i, 2)); round(anova(lm(y ~ x)), 2); data.frame(array(1:8, c(2, 2, 2))); show(1)
none = numeric(0); none > 1 && FALSE; none > 1 || TRUE; as.Date.character("1/2/2020", "%m/%d/%Y"); acf(x, 2, plot = FALSE)
read.table(text = ",u,v\na,1,2\nb,3,4", sep = ",", row.names = 1, col.names = c("p", "q"))
for (i in 1:4) { if (i == 2) next(); if (i == 4) break(); print(i) }
v = c(a = 1, b = 2); m = matrix(1:2, 1, dimnames = list(NULL, c("p", "q"))); rbind(v, m); rbind(m, v); cbind(v, t(m))
stats::summary.manova(manova(cbind(mpg, hp) ~ wt, mtcars))$stats
f = function(a, b) return (a + b) / 2 * 3; f(1, 2); g = function(a) ifelse(a > 1, return(1:2), 3:4); g(2); g(0)
i = 0; repeat { i = i + 1; ifelse(i > 2, break, next) }; i; transform(table(n = mtcars$cyl), total = cumsum(Freq))
by(as.matrix(cars), cars$speed > 15, colMeans)
aggregate(mpg ~ am, data = subset(mtcars, hp > 100), FUN = mean); aggregate(Ozone ~ Month, data = na.omit(airquality), max)
names(read.csv(text = 'a , "b "," c",d\n1,2,3,4', check.names = FALSE))
from = function(j) j:5; from("3"); from(4); seq("1", "2")
l = loess(dist ~ speed, cars); predict(l, data.frame(speed = c(10, 20))); predict(l, cars[1:2, ]); predict(l, data.frame(speed = 5:7))
summary(aov(x ~ y))[1]; summary.aov(manova(cbind(mpg, hp, qsec) ~ wt, mtcars))[-2]; KernSmooth::dpik(x) > 0
set.seed(1); b = boot::boot(x, function(d) mean(d), 50, sim = "parametric", ran.gen = function(d, m) rexp(11, m), mle = 1); b$call
boot::boot.ci(b, type = "perc")$percent; boot::cv.glm(cars, glm(dist ~ speed, data = cars), function(a, b) mean(abs(a - b)), 2)$call
f = stats::glm(am ~ wt + qsec, gaussian, mtcars); f$call; update(f, . ~ 1)$call; step(f, trace = 0)$call; cluster::pam(cars, 2)$call; MASS::rlm(y ~ x)$call
library(nnet); set.seed(1); f = nnet(y / 20 ~ x, data.frame(x, y), size = 1, trace = FALSE); f$call; update(f, size = 2)$n
anova(lm(`a b` ~ x, data.frame(`a b` = y, x, check.names = FALSE))); length(unique(list(y ~ x, quote(a), y ~ x)))
print(matrix(c(1, 2, 3, 1000.5, 1, 2, 3, 4e10), 4), max = 6)
