select tally('requested ' || $1::uuid) as requested, tally('due ' || $1::uuid) as due,
       tally('retrying ' || $1::uuid) as retrying
