select * from progress_of($1::uuid)
