"""Principal components and multidimensional scaling."""
