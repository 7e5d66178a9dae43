update doomed_files set obstacle = $2, tried_at = now() where sha256 = any ($1::text[])
