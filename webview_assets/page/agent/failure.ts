/** An expected refusal. The daemon words it by `code`, and fences `quote`, which comes from the page. */
export class Failure {
  constructor(
    readonly code: string,
    readonly quote = "",
  ) {}
}
