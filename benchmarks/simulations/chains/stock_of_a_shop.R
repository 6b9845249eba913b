# A shop's stock, refilled whenever it runs low.
set.seed(211)
weeks <- 100000
stock <- numeric(weeks)
stock[1] <- 5
lost <- 0
for (t in 2:weeks) {
  available <- if (stock[t - 1] <= 1) 5 else stock[t - 1]
  demand <- rpois(1, 2)
  lost <- lost + max(demand - available, 0)
  stock[t] <- max(available - demand, 0)
}
print(c(prop.table(table(stock)), lost = lost / weeks))
