-- Each gives the same rows in Assay as in PostgreSQL. One to a line.

-- Filters and nulls
SELECT id FROM m WHERE n > 3
SELECT id FROM m WHERE NOT (n > 3)
SELECT id FROM m WHERE n IS NULL OR x IS NULL
SELECT id FROM m WHERE n NOT IN (1, 2, NULL)
SELECT id FROM m WHERE n IN (1, x, 5)
SELECT id FROM m WHERE x NOT BETWEEN 0 AND 10
SELECT id, ok IS NOT TRUE, ok IS UNKNOWN, ok AND n > 2, ok OR n > 2 FROM m
SELECT id FROM m WHERE n IS DISTINCT FROM x
SELECT id FROM m WHERE (site, n) = ('DK1', 2) OR (site, n) IN (('SE1', 1), ('FR9', 4))
SELECT id FROM m WHERE site = ANY (ARRAY['DK1', 'SE1'])
SELECT id FROM m WHERE n <> ALL (ARRAY[1, 2])
SELECT id, CASE n WHEN 1 THEN 'one' WHEN 2 THEN 'two' END, CASE WHEN x > 1 THEN x ELSE n END FROM m
SELECT id, coalesce(x, n, -1), nullif(n, 2), greatest(n, x), least(n, x, 3) FROM m
SELECT id FROM m WHERE word < 'b' OR word >= 'é'
SELECT M.ID FROM M WHERE "site" != 'DK1';

-- Numbers
SELECT id, x + n, x - 0.1, x * x, -x FROM m
SELECT id, round(x / 3, 10), round(n / 7, 12) FROM m
SELECT 7 / 2, -7 / 2, 7 / 2.0, 7 % 3, -7 % 3, 7::numeric / 2, 0.1 + 0.2 = 0.3
SELECT id, n::int / 2, length(word) / 2, record_id / 4 FROM m
SELECT id, x % 2, mod(n, 3), abs(x), sign(x) FROM m
SELECT id, round(x), round(x, 1), trunc(x, 1), floor(x), ceil(x), round(x * 100, -2) FROM m
SELECT id, x::int, CAST(x AS numeric(10, 1)), ok::int FROM m
SELECT id, power(n, 2), round(sqrt(abs(x)), 8), round(ln(n + 10), 8), round(exp(n), 6), round(log(n + 10), 8) FROM m
SELECT '12'::int + 1, ' 1.50 '::numeric * 2, '1e3'::numeric, 't'::boolean, 'no'::boolean, 1::boolean

-- Text
SELECT id, length(word), upper(word), lower(word), initcap(word), reverse(word), octet_length(word) FROM m
SELECT id, left(word, 2), right(word, 2), left(word, -1), right(word, -1) FROM m
SELECT id, substring(word FROM 2 FOR 3), substring(word FROM 0 FOR 2), substr(word, 3), substring(word FOR 2) FROM m
SELECT id, position('a' IN word), strpos(word, ''), replace(word, 'a', 'AA'), translate(word, 'abé', 'XY') FROM m
SELECT id, word || '-' || site, concat(word, n, site), concat_ws('/', word, site, n), 'n' || n FROM m
SELECT id, trim(BOTH 'a' FROM word), trim(LEADING 'ab' FROM word), rtrim(word, 'a'), btrim(' x ') FROM m
SELECT id, lpad(word, 6, '*-'), rpad(word, 3), repeat(word, 2), ascii(word), chr(59), starts_with(word, 'a') FROM m
SELECT id, split_part(tags, ';', 1), split_part(tags, ';', 2), split_part(tags, ';', -1) FROM m
SELECT id, word::varchar(2), n::text, day::text, ok::text FROM m
SELECT id FROM m WHERE word LIKE 'a%'
SELECT id FROM m WHERE word NOT LIKE '_b%'
SELECT id FROM m WHERE word ILIKE '%É%' OR word ILIKE 'AB%'
SELECT id FROM m WHERE word LIKE '%\%%' OR word LIKE '%!_%' ESCAPE '!'
SELECT id FROM m WHERE word LIKE left(site, 0) || 'a%'
SELECT id FROM m WHERE word LIKE ANY (ARRAY['a%', '%z'])
SELECT id FROM m WHERE site SIMILAR TO '(DK|SE)[0-9]'
SELECT id, word ~ '^a', word ~* '^A', word !~ '\d', site ~ '^[[:upper:]]{2}\d$' FROM m
SELECT id, regexp_replace(word, '[ab]', '<\&>'), regexp_replace(word, '(a)(.)', '\2\1', 'gi') FROM m
SELECT id, substring(site FROM '[0-9]+'), substring(site FROM '([A-Z])[0-9]'), regexp_substr(word, 'a.') FROM m
SELECT id, regexp_count(word, 'a'), regexp_instr(word, 'b'), regexp_like(word, 'B', 'i') FROM m
SELECT id, (regexp_match(site, '([A-Z]+)([0-9])'))[2] FROM m
SELECT 'a;b', E'tab\there', 'it''s', $$dollar's$$ -- a comment; with a semicolon

-- Dates
SELECT id, day + 30, day - 1, day - DATE '2020-01-01' FROM m
SELECT id, extract(year FROM day), extract(month FROM day), extract(day FROM day), extract(quarter FROM day) FROM m
SELECT id, extract(dow FROM day), extract(isodow FROM day), extract(doy FROM day), extract(week FROM day) FROM m
SELECT id, extract(hour FROM at), extract(minute FROM at), extract(second FROM at), extract(epoch FROM at) FROM m
SELECT id, day + INTERVAL '1 month', day - INTERVAL '1 year 2 days', at + INTERVAL '90 minutes' FROM m
SELECT id FROM m WHERE at - day > INTERVAL '30 days'
SELECT id, extract(day FROM at - TIMESTAMP '2020-01-01 12:00'), date_part('year', at) FROM m
SELECT id, date_trunc('month', at), date_trunc('week', at), date_trunc('hour', at), at::date, day::timestamp FROM m
SELECT id FROM m WHERE day BETWEEN '2020-02-01' AND '2021-01-01' AND day < current_date AND at < now()
SELECT id, to_char(day, 'DD/MM/YYYY'), to_char(at, 'YYYY-MM-DD HH24:MI:SS'), make_date(2020, n::int + 5, 1) FROM m
SELECT to_date('29/02/2020', 'DD/MM/YYYY'), to_date('2021', 'YYYY'), to_date('5 Mar 2021', 'DD Mon YYYY')
SELECT id, day + n::int * INTERVAL '1 day' FROM m

-- Joins
SELECT id, name FROM m JOIN s ON m.site = s.code
SELECT id, name FROM m LEFT JOIN s ON m.site = s.code AND s.depth > 5
SELECT id, name FROM m LEFT JOIN s ON m.site = s.code WHERE s.depth > 5 OR s.code IS NULL
SELECT id, name FROM m RIGHT JOIN s ON m.site = s.code AND m.n = 1
SELECT id, name FROM m FULL JOIN s ON m.site = s.code AND m.n > 2
SELECT id, name FROM m FULL JOIN s ON m.site = s.code WHERE m.n IS NULL
SELECT id, code FROM m CROSS JOIN s WHERE x > depth
SELECT id, code FROM m, s WHERE left(m.site, 2) = s.country AND m.x = s.depth
SELECT site, id, name FROM m FULL JOIN (SELECT code AS site, name FROM s) AS u USING (site)
SELECT * FROM (SELECT site, n FROM m) AS a NATURAL JOIN (SELECT code AS site, depth FROM s) AS b
SELECT a.id, b.id FROM m AS a JOIN m AS b ON a.site = b.site AND a.day = b.day AND a.id < b.id
SELECT id, s.name, t.name FROM m LEFT JOIN (s JOIN s AS t ON s.country = t.country AND s.code <> t.code) ON site = s.code
SELECT id, u.one FROM m LEFT JOIN (SELECT code, 1 AS one FROM s) AS u ON site = u.code
SELECT id, code FROM m JOIN s ON m.site IS NOT DISTINCT FROM s.code
SELECT id, label FROM m JOIN (VALUES (1, 'one'), (2.0, 'two'), (NULL, 'none')) AS v (number, label) ON n = number

-- Sub-selects
SELECT id FROM m WHERE site IN (SELECT code FROM s WHERE depth > 5)
SELECT id FROM m WHERE site NOT IN (SELECT code FROM s)
SELECT id FROM m WHERE site NOT IN (SELECT code FROM s WHERE code IS NOT NULL)
SELECT id FROM m WHERE (left(site, 2), x) IN (SELECT country, depth FROM s)
SELECT id FROM m WHERE NOT EXISTS (SELECT 1 FROM s WHERE s.code = m.site AND s.depth > m.x)
SELECT id, (SELECT max(name) FROM s WHERE s.code = m.site), (SELECT count(*) FROM m AS o WHERE o.x < m.x) FROM m
SELECT id FROM m WHERE x > (SELECT avg(x) FROM m AS o WHERE o.site = m.site)
SELECT id FROM m WHERE x > ALL (SELECT depth FROM s WHERE country = 'DK')
SELECT id, x < ANY (SELECT depth FROM s), n = ANY (SELECT depth FROM s) FROM m
SELECT id, (SELECT name FROM s WHERE depth < m.x ORDER BY depth DESC, name LIMIT 1) FROM m
SELECT code FROM s WHERE EXISTS (SELECT 1 FROM m WHERE site = code AND n IN (SELECT n FROM m AS o WHERE o.x > s.depth))

-- Groups
SELECT site, count(*), count(n), count(DISTINCT n), sum(x), min(x), max(word), min(day) FROM m GROUP BY site
SELECT count(*), sum(x), max(x), string_agg(word, ',') FROM m WHERE n > 100
SELECT site, round(avg(x), 10), sum(DISTINCT x), bool_and(ok), bool_or(ok) FROM m GROUP BY 1 HAVING count(*) > 3
SELECT left(site, 2) AS country, count(*) FILTER (WHERE ok), sum(x) FILTER (WHERE n > 2) FROM m GROUP BY country
SELECT site, string_agg(word, ', ' ORDER BY x DESC, id), string_agg(DISTINCT word, '' ORDER BY word) FROM m GROUP BY site
SELECT site, round(stddev(x), 8), round(var_pop(x), 8), round(stddev_pop(n), 8), round(variance(n), 8) FROM m GROUP BY site
SELECT site, percentile_disc(0.5) WITHIN GROUP (ORDER BY x), percentile_cont(0.25) WITHIN GROUP (ORDER BY n) FROM m GROUP BY site
SELECT site, day FROM m GROUP BY site, day HAVING count(*) > 1
SELECT id FROM m WHERE (site, n) IN (SELECT site, n FROM m GROUP BY site, n HAVING count(*) > 1)
SELECT x, count(*) FROM m GROUP BY x
SELECT n, ok, sum(x) FROM m GROUP BY n, ok ORDER BY n NULLS FIRST, ok NULLS FIRST LIMIT 5
SELECT site, count(name) FROM m LEFT JOIN s ON n = depth GROUP BY site
SELECT DISTINCT site, ok FROM m
SELECT DISTINCT ON (site) site, id FROM m ORDER BY site, x DESC NULLS LAST, id
SELECT 1 FROM m HAVING sum(x) > 0
SELECT max(total) FROM (SELECT sum(n) AS total FROM m GROUP BY site) AS u

-- Order
SELECT id FROM m ORDER BY x, id LIMIT 7
SELECT id FROM m ORDER BY x DESC, id LIMIT 7 OFFSET 3
SELECT id, word FROM m ORDER BY 2 NULLS FIRST, 1 DESC FETCH FIRST 9 ROWS ONLY
SELECT id FROM m ORDER BY day DESC NULLS LAST, id OFFSET 50

-- Windows
SELECT id, row_number() OVER (PARTITION BY site ORDER BY x, id), rank() OVER (ORDER BY n), dense_rank() OVER (ORDER BY x DESC) FROM m
SELECT id, lag(x) OVER w, lead(word, 2, '-') OVER w, first_value(day) OVER w, ntile(3) OVER w FROM m WINDOW w AS (PARTITION BY site ORDER BY id)
SELECT id, sum(x) OVER (ORDER BY n), count(*) OVER (PARTITION BY site, n), max(x) OVER () FROM m
SELECT id, sum(x) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING), round(avg(x) OVER (ORDER BY id ROWS 3 PRECEDING), 8) FROM m
SELECT id, last_value(x) OVER (PARTITION BY site ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM m
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY site, day ORDER BY id) AS place FROM m) AS u WHERE place > 1
SELECT id FROM (SELECT id, count(*) OVER (PARTITION BY site, n) AS copies FROM m WHERE ok) AS u WHERE copies > 1
SELECT id FROM (SELECT id, day - lag(day) OVER (PARTITION BY site ORDER BY day, id) AS gap FROM m) AS u WHERE gap > 100
SELECT site, rank() OVER (ORDER BY sum(x) DESC) FROM m GROUP BY site
SELECT id, rank() OVER (PARTITION BY site ORDER BY n), dense_rank() OVER (PARTITION BY site ORDER BY x DESC NULLS LAST), ntile(40) OVER (PARTITION BY site ORDER BY id) FROM m
SELECT id, lag(x, -1) OVER (ORDER BY id), lead(word, n::int % 3, word) OVER (ORDER BY id), lag(day, NULL) OVER (ORDER BY id), ntile(NULL) OVER (ORDER BY id) FROM m
SELECT id, lag(x, n::int % 5 - 2) OVER (PARTITION BY site ORDER BY id), ntile(abs(n)::int % 3 + 1) OVER (PARTITION BY site ORDER BY id) FROM m
SELECT id, min(word) OVER (ORDER BY n), bool_and(ok) OVER (ORDER BY id), count(*) FILTER (WHERE ok) OVER (ORDER BY n GROUPS BETWEEN 2 PRECEDING AND 1 PRECEDING) FROM m
SELECT id, first_value(x) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING), sum(x) OVER (ORDER BY id ROWS BETWEEN 3 FOLLOWING AND 1 FOLLOWING) FROM m
SELECT site, n, sum(count(*)) OVER (PARTITION BY site ORDER BY n), lag(max(x)) OVER (ORDER BY site, n) FROM m WHERE id > 3 GROUP BY site, n HAVING count(*) > 1
SELECT * FROM (SELECT site, rank() OVER (PARTITION BY count(*) % 2 ORDER BY min(id)) AS place FROM m JOIN s ON site = code GROUP BY site) AS u WHERE place > 1
SELECT id FROM (SELECT id, count(*) OVER (PARTITION BY site, n) AS a, count(*) OVER (PARTITION BY ok) AS b FROM m WHERE x > 0) AS u WHERE a > 1 AND b > 9
SELECT DISTINCT ON (site) site, id, row_number() OVER (PARTITION BY site ORDER BY id DESC) AS place FROM m ORDER BY site, place
SELECT DISTINCT ON (site) site, count(*) FROM m GROUP BY site, n ORDER BY site, count(*) DESC

-- Groups and sub-selects together
SELECT id FROM m WHERE x > (SELECT avg(x) FROM m AS o WHERE o.site = m.site)
SELECT code FROM s WHERE (SELECT count(*) + count(DISTINCT n) FROM m WHERE site = code AND ok) < 4
SELECT id FROM m WHERE (SELECT max(depth) FROM s WHERE code = site) BETWEEN n AND 50
SELECT id FROM m WHERE (site, n) NOT IN (SELECT code, depth FROM s)
SELECT code, total FROM s LEFT JOIN (SELECT site, coalesce(sum(x), 0) AS total FROM m GROUP BY site HAVING count(*) > 2) AS g ON site = code
SELECT name, count(*), sum(x) FILTER (WHERE ok), max(word) FROM s LEFT JOIN m ON site = code AND n > 1 GROUP BY name
SELECT count(*), sum(x), min(word) FROM m WHERE id < 0
SELECT count(*) FROM (SELECT DISTINCT site, n FROM m) AS u
SELECT DISTINCT count(*) FROM m GROUP BY site, n
SELECT lower(site), count(*) FROM m GROUP BY lower(site) ORDER BY count(*) DESC, 1 LIMIT 3
WITH g AS (SELECT site, count(*) AS c FROM m GROUP BY site) SELECT a.site, b.site FROM g AS a JOIN g AS b ON a.c < b.c

-- Set operations and WITH
SELECT site FROM m UNION SELECT code FROM s
SELECT n FROM m UNION ALL SELECT depth FROM s
SELECT x FROM m INTERSECT SELECT depth FROM s
SELECT code FROM s EXCEPT SELECT site FROM m WHERE n = 1
SELECT site FROM m UNION SELECT code FROM s INTERSECT SELECT 'NO1'
(SELECT id FROM m ORDER BY id LIMIT 2) UNION ALL (SELECT id FROM m ORDER BY id DESC LIMIT 2) ORDER BY 1 LIMIT 3
WITH big AS (SELECT * FROM m WHERE x > 1), sites (site, total) AS (SELECT site, sum(x) FROM big GROUP BY site) SELECT id, total FROM big JOIN sites USING (site)
WITH m AS (SELECT id FROM m WHERE n = 1) SELECT a.id FROM m AS a WHERE a.id + 1 NOT IN (SELECT id FROM m)
WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 9) SELECT i FROM c WHERE i NOT IN (SELECT n FROM m WHERE n IS NOT NULL)
VALUES (1, 'a'), (2.5, NULL)

-- Lists and series
SELECT id, unnest(string_to_array(tags, ';')) FROM m
SELECT id, tag FROM m, unnest(string_to_array(tags, ';')) AS tag WHERE tag NOT IN ('a', 'b')
SELECT id, tag, place FROM m CROSS JOIN LATERAL unnest(string_to_array(tags, ';')) WITH ORDINALITY AS u (tag, place)
SELECT id, tag FROM m LEFT JOIN LATERAL regexp_split_to_table(tags, ';\s*') AS tag ON true
SELECT id, trim(unnest(string_to_array(tags, ';'))) AS tag FROM m WHERE n > 1
SELECT id, array_length(string_to_array(tags, ';'), 1), (string_to_array(tags, ';'))[2], 'b' = ANY (string_to_array(tags, ';')) FROM m
SELECT g FROM generate_series(1, 20, 3) AS g WHERE g NOT IN (SELECT id FROM m WHERE n > 2)
SELECT g::date FROM generate_series(DATE '2020-01-01', DATE '2020-03-01', INTERVAL '7 days') AS g EXCEPT SELECT day FROM m
SELECT id, word ~ '\ywords\y', word ~ '\mt', word ~* 'A\M', word ~ '\Yt', regexp_replace(word, '\y', '|', 'g'), word ~ '\\y', word ~ '[a:]\M' FROM m
SELECT v / 2 FROM (SELECT 7 AS v UNION ALL SELECT n FROM m) AS t
SELECT v / 2 FROM (VALUES (NULL), (7), (round(9.0))) AS t(v)
SELECT (SELECT 7 WHERE false UNION SELECT max(n) FROM m) / 2
WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i / 2 < 3) SELECT i / 2 FROM r
SELECT g / 2, sign(g::int) / 2 FROM m, generate_series(1, n) AS g
SELECT id, word ~ '^[[:alpha:]]+$', word ~ '[^[:alnum:] -]', word ~ '^[[:lower:]]', upper(word) SIMILAR TO '[[:upper:]]+' FROM m
