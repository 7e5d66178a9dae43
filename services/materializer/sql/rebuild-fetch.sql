fetch 5000 from range
