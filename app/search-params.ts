export interface QueryProps {
  searchParams: Promise<Record<string, string | string[]>>;
}

export async function queryOfPage({ searchParams }: QueryProps): Promise<URLSearchParams> {
  return new URLSearchParams(
    Object.entries(await searchParams).flatMap(([name, values]) =>
      [values].flat().map((value) => [name, value]),
    ),
  );
}
