CREATE TABLE IF NOT EXISTS shop.items (
  name text DEFAULT 'it''s -- here\'
); -- done
CREATE FUNCTION total(rate int) RETURNS text AS $$
  SELECT $tag$ it's raw $tag$ || E'a\'b';
$$ LANGUAGE sql;
