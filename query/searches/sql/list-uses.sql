select '' as what, '' as q where false
