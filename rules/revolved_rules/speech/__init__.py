"""Reading what people say: their own words, clause by clause, and the lessons in them."""
