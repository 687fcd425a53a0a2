import { Component, type ReactNode } from 'react';

interface Props {
  /** When this changes, it tries to draw again. */
  retryOn: unknown;
  children: ReactNode;
}

/** Keeps a panel that cannot draw a half-written file from taking the page with it. */
export class Guard extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidUpdate({ retryOn }: Props): void {
    if (this.state.hasFailed && retryOn !== this.props.retryOn) this.setState({ hasFailed: false });
  }

  override render(): ReactNode {
    return this.state.hasFailed ? (
      <p className="sheet hint">This cannot be shown until the text is mended.</p>
    ) : (
      this.props.children
    );
  }
}
